// Turning the dial: by its rim, the wheel, the arrow keys or the two arrows beside it.

import { isPlay } from "./buttons.js";

const DEGREES_A_CLICK = 18;
const WHEEL_A_CLICK = 50; // pixels; a notch of a mouse's wheel is more, and counts once
const KEYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function wireDial(dial, send) {
  const knob = dial.querySelector("#knob");
  let angle = 0;

  function turn(clicks) {
    if (!clicks) return;
    angle += clicks * DEGREES_A_CLICK;
    knob.style.rotate = `${angle}deg`;
    send({ turn: clicks });
  }

  wireDrag(knob, turn);
  wireWheel(dial, turn);
  for (const arrow of dial.querySelectorAll("[data-turn]")) {
    arrow.addEventListener("click", () => turn(Number(arrow.dataset.turn)));
  }
  addEventListener("keydown", (event) => {
    if (!(event.key in KEYS && isPlay(event))) return;
    event.preventDefault();
    turn(KEYS[event.key]);
  });
}

function wireDrag(knob, turn) {
  const detents = new Map(); // for each pointer on the knob, its bearing at the last click

  function bearing({ clientX, clientY }) {
    const { x, y, width, height } = knob.getBoundingClientRect();
    return (Math.atan2(clientY - y - height / 2, clientX - x - width / 2) * 180) / Math.PI;
  }

  knob.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    knob.setPointerCapture(event.pointerId);
    detents.set(event.pointerId, bearing(event));
  });
  knob.addEventListener("pointermove", (event) => {
    if (!detents.has(event.pointerId)) return;
    const detent = detents.get(event.pointerId);
    const swept = bearing(event) - detent;
    const clicks = Math.trunc((swept - 360 * Math.round(swept / 360)) / DEGREES_A_CLICK);
    detents.set(event.pointerId, detent + clicks * DEGREES_A_CLICK);
    turn(clicks);
  });
  knob.addEventListener("lostpointercapture", (event) => detents.delete(event.pointerId));
}

function wireWheel(dial, turn) {
  let rolled = 0;
  const roll = (event) => {
    if (event.ctrlKey) return; // a zoom
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    rolled += event.deltaY * (inPixels ? 1 : WHEEL_A_CLICK);
    if (Math.abs(rolled) < WHEEL_A_CLICK) return;
    turn(Math.sign(rolled));
    rolled = 0;
  };
  dial.addEventListener("wheel", roll, { passive: false });
}
