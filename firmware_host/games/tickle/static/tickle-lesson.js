// Illustrations for the Tickling Contest lesson. Each is a row of the game's sprites.

import { svg } from "/static/dom.js";
import { drawing } from "./tickle-art.js";

const [BEAR, OWL] = [0, 5];
const SPRITE_SPACING = 110;

/** @type {Record<string, (number | string)[]>} */
const SPRITE_ROWS = {
  goal: ["feather", "trophy"],
  walk: [BEAR, "paws"],
  catch: [BEAR, "die", OWL],
  tickle: ["tickle", "feather"],
  spin: ["keep giggling", "wheel", "stop giggling"],
  eggs: ["egg", "egg", "egg"],
};

/** @param {string} illustrationName */
export function illustration(illustrationName) {
  const row = SPRITE_ROWS[illustrationName].map((sprite, index) =>
    svg("g", { transform: `translate(${index * SPRITE_SPACING})` }, ...drawing(sprite)),
  );
  return svg("svg", { viewBox: `${-SPRITE_SPACING / 2} -50 ${row.length * SPRITE_SPACING} 100` }, ...row);
}
