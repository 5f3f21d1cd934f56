// Stroke-by-stroke replay of a finished game's drawings, and the vote for the best one.

import { html } from "/static/dom.js";
import { createDrawingView } from "/static/drawing.js";
import { render } from "/static/render.js";
import { createPlayerLabel, createTile } from "./ending.js";

/**
 * @typedef {import("./ending.js").GalleryEntry} GalleryEntry
 * @typedef {import("./ending.js").Gallery} Gallery
 * @typedef {import("./ending.js").PlayerResults} PlayerResults
 * @typedef {Record<string, number[][]>} Drawings Each drawing's points, by drawing ID.
 */

const MAX_ATTEMPTS = 3;
const RETRY_DELAY_MS = 2000;

/**
 * Fetch the drawings that the board has stored. Drawings made on paper are not included.
 * @type {(gallery: Gallery) => Promise<Drawings>}
 */
export async function fetchDrawings({ rows }) {
  for (let attemptsLeft = rows.length ? MAX_ATTEMPTS : 0; attemptsLeft > 0; attemptsLeft--) {
    try {
      const response = await fetch("/album/drawings");
      return response.ok ? await response.json() : {};
    } catch (_networkError) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
    }
  }
  return {};
}

/** @type {(entry: GalleryEntry) => (HTMLElement | "")[]} */
export const createCaption = ({ term, name, seat, favourite }) => [
  term && html("b", { class: "subject", dir: "auto" }, term),
  createPlayerLabel(seat, name),
  favourite && html("p", { class: "favourite" }, favourite),
];

/**
 * Create the phone's gallery. Each drawing replays when it scrolls into view.
 * @type {(gallery: Gallery, drawings: Drawings, sendAction: import("./ending.js").SendAction) =>
 *   {element: HTMLElement, update: (gallery: Gallery, playerResults?: PlayerResults) => void}}
 */
export function createVotingGallery({ title, rows }, drawings, sendAction) {
  const cards = rows
    .filter(({ id }) => drawings[id])
    .map(({ id, term }) => {
      const [drawingView, captionContainer, buttonContainer] = [
        createDrawingView(term || title),
        html("div"),
        html("div"),
      ];
      const observer = new IntersectionObserver(
        (intersections) => {
          if (!intersections.some(({ isIntersecting }) => isIntersecting)) return;
          observer.disconnect();
          drawingView.replay(drawings[id]);
        },
        { threshold: 0.2 },
      );
      observer.observe(drawingView.element);
      return {
        id,
        captionContainer,
        buttonContainer,
        element: html("li", {}, drawingView.element, buttonContainer, captionContainer),
      };
    });

  /** @type {(entry: GalleryEntry, playerResults: PlayerResults) => HTMLElement} */
  function createVoteButton({ id, name, term }, { drawings: playerDrawingIds, vote, labels: texts }) {
    if (playerDrawingIds.includes(id)) return html("p", { class: "own" }, texts.own);
    const label = vote === id ? texts.voted : texts.vote;
    const attributes = { "aria-pressed": vote === id, "aria-label": `${label}: ${term || name}`, "data-tap": "always" };
    const button = html("button", { class: "button quiet", "data-key": id, ...attributes }, label);
    button.onclick = () => sendAction(`vote:${id}`);
    return button;
  }

  const element = createTile(title, "gallery", html("ul", {}, ...cards.map((card) => card.element)));
  element.hidden = cards.length === 0;
  return {
    element,
    update(gallery, playerResults) {
      for (const { id, captionContainer, buttonContainer } of cards) {
        const entry = /** @type {GalleryEntry} */ (gallery.rows.find((row) => row.id === id));
        render(captionContainer, ...createCaption(entry));
        render(buttonContainer, playerResults && createVoteButton(entry, playerResults));
      }
    },
  };
}

/**
 * Create the TV's viewer, which shows one drawing at full size.
 * @type {(drawings: Drawings) => {element: HTMLElement, show: (gallery: Gallery, id: string) => void}}
 */
export function createDrawingViewer(drawings) {
  const [drawingContainer, captionContainer] = [
    html("div", { class: "paper" }),
    html("div", { class: "plaque", "data-fit": "box" }),
  ];
  let shownId = "";
  return {
    element: html("section", { class: "tile-card easel" }, drawingContainer, captionContainer),
    show({ title, prompt: votePrompt, rows }, id) {
      const storedEntries = rows.filter((row) => drawings[row.id]);
      const index = storedEntries.findIndex((row) => row.id === id);
      const heading = html("h3", {}, `${title} · ${index + 1}/${storedEntries.length}`);
      render(
        captionContainer,
        heading,
        ...createCaption(storedEntries[index]),
        storedEntries.length > 1 && html("small", {}, votePrompt),
      );
      if (id === shownId) return;
      shownId = id;
      const drawingView = createDrawingView(storedEntries[index].term || title);
      drawingView.element.dataset.key = id;
      render(drawingContainer, drawingView.element);
      drawingView.replay(drawings[id]);
    },
  };
}
