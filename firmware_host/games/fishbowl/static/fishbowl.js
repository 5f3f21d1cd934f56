import { createTile, enableTextFit } from "/party/ending.js";
import { mountPhoneRecap, mountTvRecap, withRecap } from "/party/recap.js";
import { createSeatBadge } from "/party/seat-badge.js";
import { html } from "/static/dom.js";
import { createModeIcon } from "./fishbowl-parts.js";
import { mountPhoneTurnView } from "./fishbowl-phone.js";
import { mountTvTurnView } from "./fishbowl-tv.js";

/** @typedef {import("./fishbowl-parts.js").Page} Page */

/**
 * Create one tile for each round, with each team's points in it.
 * @param {Page} page
 */
function createRoundTiles({ rounds, teams }) {
  return rounds.map(({ mode, name }, roundIndex) => {
    const scores = teams.map(({ team, name: teamName, round_scores: roundScores }) =>
      html("li", {}, createSeatBadge(team), html("span", { class: "unseen" }, teamName), roundScores[roundIndex]),
    );
    return enableTextFit(createTile(name, "round-result", createModeIcon(mode), html("ul", {}, ...scores)));
  });
}

/** @param {Page} page */
function createTotalTile({ teams }) {
  const rows = [...teams]
    .sort((first, second) => second.score - first.score)
    .map(({ team, name, score }) => html("li", {}, createSeatBadge(team), html("bdi", {}, name), html("b", {}, score)));
  return enableTextFit(html("section", { class: "tile-card evening totals" }, html("ul", {}, ...rows)));
}

/** @type {import("/party/recap.js").RecapContent<Page>} */
const RECAP_CONTENT = {
  getWinners: ({ winners }) => winners,
  createSlides: () => [],
  createFacts: (page) => [createTotalTile(page)],
  createExtraFacts: (page) => [html("div", { class: "round-results" }, ...createRoundTiles(page))],
};

export const tv = withRecap(mountTvTurnView, mountTvRecap, RECAP_CONTENT);
export const phone = withRecap(mountPhoneTurnView, mountPhoneRecap, RECAP_CONTENT);
