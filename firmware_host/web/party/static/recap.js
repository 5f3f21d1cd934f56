// The results view of a team game: winners, awards, drawings, the game's own tiles and the tally.
// A game's stylesheet imports /party/recap.css.

import { html } from "/static/dom.js";
import { icon } from "/static/icons.js";
import { render } from "/static/render.js";
import { createAwardList, createResultActions, createTallyTile, createTile } from "./ending.js";
import { fitTexts } from "./fit.js";
import { createDrawingViewer, createVotingGallery, fetchDrawings } from "./gallery.js";
import { createSeatBadge } from "./seat-badge.js";

/**
 * @template Page
 * @typedef {object} RecapContent What a game adds to the results view.
 * @property {(page: Page) => number[]} getWinners
 * @property {(page: Page) => HTMLElement[]} createSlides Large tiles, which the TV shows in turn.
 * @property {(page: Page) => HTMLElement[]} createFacts Small tiles, which the TV shows at the side.
 * @property {(page: Page) => HTMLElement[]} createExtraFacts The TV shows these only if there is no tally.
 */

/**
 * @typedef {object} WinPage
 * @property {string} headline
 * @property {string} detail The winners' names.
 * @property {import("./ending.js").Results} ending
 * @property {import("./ending.js").PlayerResults} [own]
 * @property {{id: string, label: string}[]} actions
 * @typedef {{send: import("./ending.js").SendAction}} Frame
 * @typedef {(root: HTMLElement, initialPage: WinPage, content: RecapContent<any>, frame: Frame) =>
 *   (page: WinPage) => void} RecapView
 */

const SLIDE_MS = 10000;
const DRAWING_SLIDE_MS = 7000;
const MAX_AWARDS_PER_SLIDE = 6;

/** @param {string} className */
const createContainer = (className) => html("div", { class: className });

/**
 * Return a game view that always renders the turn view, and adds the recap while `page.ending` is set.
 * @type {(mountTurnView: (root: HTMLElement, frame: any) => (page: any) => void, mountRecap: RecapView,
 *   content: RecapContent<any>) => (root: HTMLElement, frame: Frame) => (page: WinPage) => void}
 */
export const withRecap = (mountTurnView, mountRecap, content) => (root, frame) => {
  const updateTurnView = mountTurnView(root, frame);
  /** @type {{element: HTMLElement, update: (page: WinPage) => void} | null} */
  let mountedRecap = null;
  return (page) => {
    updateTurnView(page);
    if (page.ending && !mountedRecap) {
      const element = root.appendChild(createContainer("recap"));
      mountedRecap = { element, update: mountRecap(element, page, content, frame) };
    }
    if (!mountedRecap) return;
    if (page.ending) return mountedRecap.update(page);
    mountedRecap.element.remove();
    mountedRecap = null;
  };
};

/**
 * Mount the TV's recap. The main panel cycles through the awards, each drawing and the game's slides.
 * @type {RecapView}
 */
export function mountTvRecap(root, initialPage, content) {
  const [header, panel, statisticsPanel] = ["title", "scene", "facts"].map(createContainer);
  root.append(header, panel, statisticsPanel);
  let [page, slideIndex] = [initialPage, 0];
  /** @type {import("/party/gallery.js").Drawings} */
  let drawings = {};
  let viewer = createDrawingViewer(drawings);
  const staticSlide = html("div");

  /** Return one function per slide, which renders it and returns its element and duration. */
  function buildSlides() {
    const { awards, gallery } = page.ending;
    const awardSlideCount = Math.ceil(awards.rows.length / MAX_AWARDS_PER_SLIDE);
    const awardsPerSlide = Math.ceil(awards.rows.length / awardSlideCount);
    /** @param {HTMLElement} card */
    const createStaticSlide = (card) => () => {
      render(staticSlide, card);
      return { element: staticSlide, durationMs: SLIDE_MS };
    };
    /** @param {{id: string}} entry */
    const createDrawingSlide = (entry) => () => {
      viewer.show(gallery, entry.id);
      return { element: viewer.element, durationMs: DRAWING_SLIDE_MS };
    };
    const awardLists = Array.from({ length: awardSlideCount }, (_, index) =>
      createAwardList(awards.rows.slice(index * awardsPerSlide, (index + 1) * awardsPerSlide)),
    );
    return [
      ...awardLists.map((list) => createStaticSlide(createTile(awards.title, "honours", list))),
      ...gallery.rows.filter(({ id }) => drawings[id]).map(createDrawingSlide),
      ...content.createSlides(page).map(createStaticSlide),
    ];
  }

  function showSlide() {
    const slides = buildSlides();
    slideIndex %= slides.length;
    const { element, durationMs } = slides[slideIndex]();
    if (panel.firstChild !== element) render(panel); // each viewer owns its elements, so none may be reused
    render(panel, element);
    return durationMs;
  }

  function advanceSlide() {
    if (!root.isConnected) return;
    slideIndex += 1;
    viewer = createDrawingViewer(drawings);
    setTimeout(advanceSlide, showSlide());
    fitTexts();
  }

  setTimeout(advanceSlide, SLIDE_MS);
  fetchDrawings(initialPage.ending.gallery).then((fetchedDrawings) => {
    drawings = fetchedDrawings;
    viewer = createDrawingViewer(drawings);
  });
  return (latestPage) => {
    page = latestPage;
    const { ending: results } = page;
    render(header, createWinnerHeader(page, content));
    render(
      statisticsPanel,
      ...content.createFacts(page),
      ...(results.tally ? [createTallyTile(results.tally)] : content.createExtraFacts(page)),
    );
    showSlide();
  };
}

/** @type {RecapView} */
export function mountPhoneRecap(root, initialPage, content, { send }) {
  const [header, statisticsPanel, buttons] = ["title", "facts", "farewells"].map(createContainer);
  root.append(header, statisticsPanel, buttons);
  let page = initialPage;
  /** @type {ReturnType<typeof createVotingGallery> | null} */
  let votingGallery = null;

  fetchDrawings(initialPage.ending.gallery).then((drawings) => {
    votingGallery = createVotingGallery(page.ending.gallery, drawings, send);
    votingGallery.update(page.ending.gallery, page.own);
    header.after(votingGallery.element);
    fitTexts();
  });
  return (latestPage) => {
    page = latestPage;
    const { ending: results, own: playerResults } = page;
    const { title, rows } = results.awards;
    const playerAwards = rows.filter((_, index) => playerResults && playerResults.award === index);
    const otherAwards = rows.filter((award) => !playerAwards.includes(award));
    render(
      header,
      createWinnerHeader(page, content),
      playerAwards.length > 0 && html("div", { class: "mine" }, createAwardList(playerAwards)),
    );
    if (votingGallery) votingGallery.update(results.gallery, playerResults);
    const playerTiles = [
      otherAwards.length > 0 && createTile(title, "honours", createAwardList(otherAwards)),
      results.tally && createTallyTile(results.tally),
    ];
    render(
      statisticsPanel,
      ...playerTiles,
      ...content.createSlides(page),
      ...content.createFacts(page),
      ...content.createExtraFacts(page),
    );
    render(buttons, ...createResultActions(results, page.actions, send));
  };
}

/** @type {(page: WinPage, content: RecapContent<any>) => HTMLElement} */
function createWinnerHeader(page, content) {
  const badges = content.getWinners(page).map((team) => createSeatBadge(team));
  const headline = html("span", { class: "name", "data-fit": "width" }, page.headline);
  const title = html("h2", { class: "winner" }, html("span", { class: "badges" }, ...badges), headline, icon("finish"));
  const members = page.detail && html("p", { class: "members", dir: "auto", "data-fit": "box" }, page.detail);
  return html("div", {}, title, members);
}
