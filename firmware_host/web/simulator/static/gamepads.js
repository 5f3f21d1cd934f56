// Gamepads, arcade encoders and quiz buzzers. Raw key events are sent to the server, which maps
// them to inputs as it does for devices plugged into a Pi.

const POLL_INTERVAL_MS = 8; // the Gamepad API has no button events
const AXIS_PRESS_THRESHOLD = 0.6; // fraction of an axis's range; the two thresholds add hysteresis against chatter
const AXIS_RELEASE_THRESHOLD = 0.4;
const MAX_MODEL_LENGTH = 48; // keeps a message within the WebSocket's size limit

/** @typedef {{model: string, slot: number, code: string}} Key */

/** @param {(message: {gamepad: Key & {down: boolean}}) => void} send */
export function wireGamepads(send) {
  /** @type {Map<string, Key>} */
  let previousKeys = new Map();
  /** Each gamepad's axis values when it was first seen: a trigger's neutral value is one end of its range. */
  const neutralAxesByGamepad = /** @type {Map<string, readonly number[]>} */ (new Map());
  let pollTimer = 0;

  /** @param {Gamepad} gamepad */
  function getPressedKeys(gamepad) {
    const model = getModel(gamepad);
    const gamepadId = `${gamepad.index} ${model}`;
    const neutralAxes = neutralAxesByGamepad.get(gamepadId) ?? [...gamepad.axes];
    neutralAxesByGamepad.set(gamepadId, neutralAxes);
    const codePrefix = gamepad.mapping === "standard" ? "pad" : "button";
    const codes = gamepad.buttons.flatMap((button, index) => (button.pressed ? [`${codePrefix}${index}`] : []));
    gamepad.axes.forEach((axisValue, index) => {
      const code = `stick${index}${axisValue > 0 ? "+" : "-"}`;
      const exceedsThreshold =
        Math.abs(axisValue) >
        (previousKeys.has(`${gamepadId} ${code}`) ? AXIS_RELEASE_THRESHOLD : AXIS_PRESS_THRESHOLD);
      const isNeutral = Math.abs(axisValue) > 1 || Math.sign(axisValue) * neutralAxes[index] > AXIS_PRESS_THRESHOLD; // a hat switch's neutral value exceeds 1
      if (exceedsThreshold && !isNeutral) codes.push(code);
    });
    return codes.map((code) => /** @type {const} */ ([`${gamepadId} ${code}`, { model, slot: gamepad.index, code }]));
  }

  function pollGamepads() {
    clearTimeout(pollTimer);
    // A hidden page receives no state updates, so a key would stay pressed.
    const gamepads = document.hidden ? [] : [...navigator.getGamepads()].filter((gamepad) => gamepad !== null);
    /** @type {Map<string, Key>} */
    const pressedKeys = new Map(gamepads.flatMap(getPressedKeys));
    for (const [keyId, key] of previousKeys) if (!pressedKeys.has(keyId)) send({ gamepad: { ...key, down: false } });
    for (const [keyId, key] of pressedKeys) if (!previousKeys.has(keyId)) send({ gamepad: { ...key, down: true } });
    previousKeys = pressedKeys;
    if (gamepads.length) pollTimer = setTimeout(pollGamepads, POLL_INTERVAL_MS);
  }

  addEventListener("gamepadconnected", pollGamepads);
  document.addEventListener("visibilitychange", pollGamepads);
}

/**
 * Return the vendor and product IDs, which Chromium puts at the end of `id` and other browsers at the start.
 * @param {Gamepad} gamepad
 */
function getModel({ id }) {
  const idMatch = id.match(/Vendor: (\w+) Product: (\w+)/) ?? id.match(/^([\da-f]+)-([\da-f]+)-/);
  const model = idMatch ? `${idMatch[1]}:${idMatch[2]}` : id.replace(/[^\w ]/g, "");
  return model.slice(0, MAX_MODEL_LENGTH);
}
