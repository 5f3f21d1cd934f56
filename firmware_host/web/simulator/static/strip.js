// The LEDs, as frosted lamps in the board's lane.

import * as course from "/static/course.js";

const UNLIT = [30, 33, 52];
const LARGEST = 15;
const HALO = 4.6; // in radii of a lamp

export class Strip {
  #canvas;
  #lamps = [];
  #levels = [];
  #bytes = new Uint8Array();

  constructor(canvas) {
    this.#canvas = canvas;
    new ResizeObserver(() => {
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
      this.#draw();
    }).observe(canvas);
  }

  /** `layout` lists the LEDs of each position. */
  lay({ layout, gamma, brightness }) {
    this.#lamps = layout.flatMap(lampsOf);
    // The wire carries light output. A monitor wants how bright it should look, from 0 to 1.
    const level = (_, byte) => Math.min(byte / 255 / brightness, 1) ** (1 / gamma);
    this.#levels = Array.from({ length: 256 }, level);
  }

  /** `bytes` are red, green and blue for each LED, as they came down the wire. */
  show(bytes) {
    this.#bytes = bytes;
    this.#draw();
  }

  #draw() {
    const pen = this.#canvas.getContext("2d");
    const scale = this.#canvas.width / course.WIDTH;
    pen.reset();
    pen.scale(scale, scale);
    const lamps = this.#lamps.map((lamp) => {
      const colour = [0, 1, 2].map((n) => this.#levels[this.#bytes[3 * lamp.led + n] ?? 0]);
      return { ...lamp, colour, power: Math.max(...colour) };
    });
    pen.globalCompositeOperation = "lighter";
    for (const lamp of lamps) if (lamp.power) drawHalo(pen, lamp);
    pen.globalCompositeOperation = "source-over";
    for (const lamp of lamps) drawLamp(pen, lamp);
  }
}

/** A position's LEDs share its stretch of the lane, in the order of the strip. */
function lampsOf(leds, position, layout) {
  const reversed = layout[0][0] > layout[1][0];
  const [from, to] = course.span(position);
  const radius = Math.min(LARGEST, 20 / leds.length);
  return leds.map((led, n) => {
    const share = (n + 0.5) / leds.length;
    const along = from + (to - from) * (reversed ? 1 - share : share);
    return { led, radius, ...course.point(along, course.LANE) };
  });
}

function drawHalo(pen, { x, y, radius, colour, power }) {
  const reach = HALO * Math.max(radius, 6) * (0.4 + 0.6 * power);
  const hue = colour.map((level) => (255 * level) / power).join(" ");
  const glow = pen.createRadialGradient(x, y, 0, x, y, reach);
  for (const [stop, strength] of [[0.2, 0.95], [0.38, 0.5], [0.65, 0.15], [1, 0]]) {
    glow.addColorStop(stop, `rgb(${hue} / ${strength * power ** 1.7})`);
  }
  disc(pen, x, y, reach, glow);
}

function drawLamp(pen, { x, y, radius, colour, power }) {
  // A bright LED looks white at its heart, and larger than a dim one.
  const tint = (gain, white) => {
    const lit = colour.map((level, n) => UNLIT[n] * (1 - power) + 255 * level * gain);
    return `rgb(${lit.map((value) => value + (255 - value) * white).join(" ")})`;
  };
  const size = radius * (0.72 + 0.48 * power ** 2);
  const dome = pen.createRadialGradient(x, y, 0, x, y, size);
  dome.addColorStop(0, tint(1.3, 0.65 * power ** 3));
  dome.addColorStop(0.6, tint(1.1, 0.1 * power ** 3));
  dome.addColorStop(1, tint(0.6 + 0.4 * power, 0));
  disc(pen, x, y, size, dome);
  disc(pen, x - 0.35 * size, y - 0.4 * size, 0.18 * size, "rgb(255 255 255 / .22)");
}

function disc(pen, x, y, radius, fill) {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}
