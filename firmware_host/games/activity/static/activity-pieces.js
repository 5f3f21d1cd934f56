// The pieces on the TV's track. A move is animated space by space, followed by the knockback of any hit piece.

import { play } from "/party/sounds.js";
import { centre } from "/static/course.js";
import { svg } from "/static/dom.js";
import { star, symbol, TEAM_SHAPES } from "/static/icons.js";

/**
 * @typedef {{element: SVGElement, position: number, target: number, hit: boolean}} Piece
 * @typedef {{teams: {team: number, position: number}[], turn: {team: number}, phase: string, hit?: number[]}} Page
 */

const HOP_MS = 380;
const KNOCKBACK_MS = 700;
const MAX_ANIMATED_SPACES = 6;
const OFFSETS_BY_PIECE_COUNT = [
  { x: [0], y: [0] },
  { x: [-17, 17], y: [-17, 17] },
  { x: [-26, 26, 0], y: [-18, -18, 24] },
  { x: [-26, 26, -26, 26], y: [-24, -24, 24, 24] },
];
const HOP_KEYFRAMES = { transform: ["none", "translateY(-34px) scale(1.3)", "none"] };
const KNOCKBACK_KEYFRAMES = { transform: ["none", "translateY(-60px) rotate(-200deg) scale(1.2)", "rotate(-360deg)"] };
const HIT_KEYFRAMES = { transform: ["scale(.3)", "scale(1.1)", "scale(1.3)"], opacity: [1, 1, 0] };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function pieces() {
  const element = svg("g", { class: "pieces" });
  /** @type {Map<number, Piece>} */
  const piecesByTeam = new Map();
  let isAnimating = false;

  function positionPieces() {
    for (const piece of piecesByTeam.values()) {
      const occupants = [...piecesByTeam.values()].filter((other) => other.position === piece.position);
      const [offsets, index, { x, y }] = [
        OFFSETS_BY_PIECE_COUNT[occupants.length - 1],
        occupants.indexOf(piece),
        centre(piece.position),
      ];
      const scale = occupants.length > 1 ? 0.8 : 1;
      piece.element.dataset.at = String(piece.position);
      piece.element.style.transform = `translate(${x + offsets.x[index]}px, ${y + offsets.y[index]}px) scale(${scale})`;
    }
  }

  /** Animate one step. Forward moves run one piece at a time; backward moves run last, simultaneously. */
  function animateStep(stepCount = 0) {
    const movingPieces = [...piecesByTeam.values()].filter((piece) => piece.position !== piece.target);
    isAnimating = movingPieces.length > 0 && element.isConnected;
    if (!isAnimating) return;
    const advancingPiece = movingPieces.find((piece) => piece.target > piece.position);
    const hitPiece = advancingPiece ? undefined : movingPieces.find((piece) => piece.hit);
    const durationMs = hitPiece ? KNOCKBACK_MS : HOP_MS;
    if (hitPiece) showHitEffect(hitPiece.position);
    play(hitPiece ? "knock" : "step", hitPiece ? 0 : 2 * stepCount);
    for (const piece of advancingPiece ? [advancingPiece] : movingPieces) {
      piece.position += Math.sign(piece.target - piece.position);
      piece.element.children[0].animate(hitPiece ? KNOCKBACK_KEYFRAMES : HOP_KEYFRAMES, {
        duration: durationMs - 40,
        easing: "ease-out",
      });
    }
    positionPieces();
    setTimeout(animateStep, durationMs, stepCount + 1);
  }

  /** @param {number} position */
  function showHitEffect(position) {
    const { x, y } = centre(position);
    const flash = svg("path", { class: "burst", d: star(9, 95, 50) });
    const container = svg("g", { transform: `translate(${x} ${y})` }, flash);
    element.prepend(container);
    flash.animate(HIT_KEYFRAMES, KNOCKBACK_MS).onfinish = () => container.remove();
  }

  /**
   * @param {Page} page
   * @param {number} delayMs Delay before the first step.
   */
  function update({ teams, turn, phase, hit = [] }, delayMs) {
    for (const [team, piece] of piecesByTeam) {
      if (!teams.some((entry) => entry.team === team) && piecesByTeam.delete(team)) piece.element.remove();
    }
    for (const { team, position } of teams) {
      const piece = piecesByTeam.get(team) || createPiece(team, position);
      if (!piecesByTeam.has(team)) element.append(piece.element);
      piecesByTeam.set(team, piece);
      if (piece.target !== position) Object.assign(piece, { target: position, hit: hit.includes(team) });
      if (reducedMotion.matches || Math.abs(position - piece.position) > MAX_ANIMATED_SPACES) piece.position = position;
      piece.element.classList.toggle("up", team === turn.team && phase !== "result");
    }
    positionPieces();
    if (!isAnimating && [...piecesByTeam.values()].some((piece) => piece.position !== piece.target)) {
      isAnimating = true;
      setTimeout(animateStep, delayMs);
    }
  }

  return { element, update };
}

/** @type {(team: number, position: number) => Piece} */
function createPiece(team, position) {
  const group = svg(
    "g",
    {},
    svg("circle", { class: "halo", r: 46 }),
    svg("circle", { class: "rim", r: 38 }),
    svg("circle", { class: "body", r: 31 }),
    symbol(TEAM_SHAPES[team], { transform: "scale(1.6)" }),
  );
  return { element: svg("g", { class: "piece", "data-seat": team }, group), position, target: position, hit: false };
}
