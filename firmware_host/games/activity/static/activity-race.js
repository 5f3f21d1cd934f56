// Line chart of each team's position after each turn.

import { svg } from "/static/dom.js";
import { symbol, TEAM_SHAPES } from "/static/icons.js";

/**
 * @typedef {{title: string, finish: number, lines: {team: number, positions: (number | null)[]}[]}} Race
 * @typedef {{team: number, name: string, position: number}} Team
 */

const CHART = { width: 1000, height: 530, left: 56, right: 790, top: 30, bottom: 505 };
const LABEL_GAP = 46;

/** @type {(race: Race, teams: Team[]) => SVGElement} */
export function createRaceChart({ title, finish, lines }, teams) {
  const turnCount = Math.max(lines[0].positions.length - 1, 1);
  /** @param {number} turn */
  const scaleX = (turn) => CHART.left + ((CHART.right - CHART.left) * turn) / turnCount;
  /** @param {number} position */
  const scaleY = (position) => CHART.bottom - ((CHART.bottom - CHART.top) * position) / finish;
  /** @param {number} position */
  const createGridLine = (position) => [
    svg("path", {
      class: position === finish ? "rule goal" : "rule",
      d: `M${CHART.left} ${scaleY(position)}H${CHART.right}`,
    }),
    svg("text", { class: "scale", x: CHART.left - 14, y: scaleY(position) }, position),
  ];
  /** @param {Race["lines"][0]} line */
  const createSeries = ({ team, positions }) => {
    const vertices = positions.flatMap((position, turn) =>
      position === null ? [] : [`${scaleX(turn)} ${scaleY(position)}`],
    );
    return svg("path", { class: "run", "data-seat": team, d: `M${vertices.join("L")}` });
  };
  const ranking = [...teams].sort((a, b) => b.position - a.position);
  let labelY = -Infinity;
  /** @type {(team: Team, rank: number) => SVGElement} */
  const createLabel = ({ team, name, position }, rank) => {
    const maxY = CHART.bottom - (ranking.length - 1 - rank) * LABEL_GAP;
    labelY = Math.min(Math.max(scaleY(position), labelY + LABEL_GAP), maxY);
    const attributes = { class: "end", "data-seat": team, transform: `translate(${CHART.right + 24} ${labelY})` };
    const textFitAttributes = name.length > 9 ? { textLength: 160, lengthAdjust: "spacingAndGlyphs" } : {};
    return svg(
      "g",
      attributes,
      symbol(TEAM_SHAPES[team], { transform: "scale(1.5)" }),
      svg("text", { x: 24, ...textFitAttributes }, name),
    );
  };
  const summary = `${title}: ${ranking.map(({ name, position }) => `${name} ${position}`).join(", ")}`;
  const svgAttributes = { viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: "img", "aria-label": summary };
  return svg(
    "svg",
    svgAttributes,
    ...[0, 11, 22, finish].flatMap(createGridLine),
    ...lines.map(createSeries),
    ...ranking.map(createLabel),
  );
}
