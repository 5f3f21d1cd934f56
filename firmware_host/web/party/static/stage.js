// Loads the current game's module and passes it each page. See docs/add-a-game.md.

import { html } from "/static/dom.js";
import { render } from "/static/render.js";
import { fitTexts } from "./fit.js";
import { holdButton } from "./hold.js";
import { announce } from "./notifications.js";
import { connection } from "./session.js";
import { installTapGuard, renderWithTapGuard } from "./taps.js";
import { setWakeLock } from "./wake-lock.js";

/**
 * @typedef {{state_version: string, announce?: string}} Page
 * @typedef {number[][]} Points
 * @typedef {object} MountedGame
 * @property {string} game
 * @property {number | null} seat
 * @property {Element} stylesheet
 * @property {(page: Page) => void} [update] Undefined until the game's files have loaded.
 * @property {((points: Points) => void)[]} inkListeners
 * @property {string} [pageJson] The rendered page, as JSON.
 */

const STYLESHEET_TIMEOUT_MS = 5000;
const RELOAD_DELAY_MS = 2000;
const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
/** @type {MountedGame | null} */
let currentGame = null;
let stateVersion = "";
/** @type {Points} */
let points = [];
let pendingActionCount = 0;

/**
 * Render `page` of `game`. Clear the stage if either is null.
 * @type {(clientKind: "tv" | "phone", game: string | null, seat: number | null, page: Page | null) => Promise<void>}
 */
export async function showGame(clientKind, game, seat, page) {
  if (!game || !page) return clearGame();
  const mounted =
    currentGame && currentGame.game === game && currentGame.seat === seat
      ? currentGame
      : await mountGame(clientKind, game, seat);
  const [pageJson, update] = [JSON.stringify(page), mounted.update];
  if (mounted !== currentGame || !update || pageJson === mounted.pageJson) return;
  mounted.pageJson = pageJson;
  const change = { isLocal: pendingActionCount > 0, hasVersionChanged: stateVersion !== page.state_version };
  stateVersion = page.state_version;
  renderWithTapGuard(stage, () => update(page), change);
  fitTexts();
  announce(page.announce || "");
}

/** Remove all of the game from the document, since it may have been locked or erased. */
export function clearGame() {
  if (!currentGame) return;
  currentGame.stylesheet.remove();
  currentGame = null;
  render(stage);
  announce("");
  setWakeLock(false);
}

/** @param {{ink?: {from: number, points: Points}}} message */
export function handleGameMessage({ ink }) {
  if (!ink) return;
  points = [...points.slice(0, ink.from), ...ink.points];
  for (const listener of currentGame ? currentGame.inkListeners : []) listener(points);
}

/**
 * Invoke the action `actionId`. Once the page shows the outcome, resolve to whether the server accepted it.
 * @type {(actionId: string, hold?: boolean) => Promise<boolean>}
 */
async function sendAction(actionId, hold = false) {
  pendingActionCount += 1;
  const reply = await connection.request({ type: "action", action_id: actionId, state_version: stateVersion, hold });
  pendingActionCount -= 1;
  return reply !== null && reply.status === "ok";
}

/**
 * Invoke an urgent action, and send it again if the connection has dropped. Its id names its target.
 * @param {string} actionId
 */
export function sendUrgentAction(actionId) {
  connection.sendWithRetry({ type: "action", action_id: actionId, state_version: stateVersion });
}

/** @type {(clientKind: "tv" | "phone", game: string, seat: number | null) => Promise<MountedGame>} */
async function mountGame(clientKind, game, seat) {
  clearGame();
  const stylesheet = html("link", { rel: "stylesheet", href: `/games/${game}.css` });
  const stylesheetLoaded = new Promise((resolve) => {
    stylesheet.onload = stylesheet.onerror = resolve;
    setTimeout(resolve, STYLESHEET_TIMEOUT_MS); // a <link> removed while loading fires neither event
  });
  /** @type {MountedGame} */
  const mounted = { game, seat, stylesheet, inkListeners: [] };
  currentGame = mounted;
  document.head.append(stylesheet);
  const [module] = await Promise.all([importGameModule(game), stylesheetLoaded]);
  if (!module || mounted !== currentGame) return mounted; // the connection dropped during loading
  const root = html("div", { class: `game game-${game}` });
  render(stage, root);
  mounted.update = module[clientKind](root, createFrame(mounted));
  setWakeLock(true);
  return mounted;
}

/**
 * Resolve to the module of `game`, or to null if it fails to load. A browser may cache that failure for the lifetime of
 * the document, so the page reloads if the server is reachable.
 * @param {string} game
 */
async function importGameModule(game) {
  try {
    return await import(`/games/${game}.js`);
  } catch (error) {
    console.error(error);
    setTimeout(async () => (await connection.waitForSync()) && location.reload(), RELOAD_DELAY_MS);
    return null;
  }
}

/** @param {MountedGame} mounted */
function createFrame(mounted) {
  return {
    seat: mounted.seat,
    announce,
    render,
    /** @param {string} actionId */
    send: (actionId) => sendAction(actionId),
    sendUrgent: sendUrgentAction,
    /** @type {(element: Element, actionId: string) => void} */
    holdButton: (element, actionId) =>
      holdButton(element, {
        onPress: () => sendAction(actionId, true),
        onRelease: () => connection.send({ type: "release_card" }),
      }),
    /** @param {Points | string} ink */
    sendDrawingInput: (ink) => connection.send({ type: "draw", ink }),
    /** @param {(points: Points) => void} listener */
    onDrawingChange(listener) {
      mounted.inkListeners.push(listener);
      listener(points);
    },
  };
}

installTapGuard(stage);
