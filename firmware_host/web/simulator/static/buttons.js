// Buttons under the mouse, fingers and keys. Each is down while any of those holds it.

const BY_CODE = { Space: "red", Enter: "red", NumpadEnter: "red", Escape: "back", Backspace: "back" };
const LATCH = "latch"; // keeps the dial down, since a mouse cannot hold one thing and tap another

/** The button that a key stands for. Digits go by their place, so they need no Shift anywhere. */
function buttonFor({ code, key }) {
  const team = code.match(/^(?:Digit|Numpad)([1-4])$/);
  if (team) return `team${team[1]}`;
  return key.toLowerCase() === "c" || code === "KeyC" ? "dial" : BY_CODE[code];
}

/** Whether a key is meant for the board rather than for the browser or a dialog. */
export function isPlay(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"));
}

export class Buttons {
  #send;
  #latch;
  #elements = new Map();
  #held = new Map(); // a pointer's id, a key's code or LATCH -> the button that it holds

  constructor(elements, latch, send) {
    this.#send = send;
    this.#latch = latch;
    latch.addEventListener("click", () => (this.#held.has(LATCH) ? this.#let(LATCH) : this.#hold(LATCH, "dial")));
    for (const element of elements) this.#wire(element, element.dataset.button);
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#let(event.code, event));
    // A page that has lost the focus never hears the key come up.
    addEventListener("blur", () => this.releaseAll());
    document.addEventListener("visibilitychange", () => this.releaseAll());
  }

  /** The config may leave team buttons out. */
  fit(fitted) {
    for (const [button, element] of this.#elements) element.disabled = !fitted.includes(button);
    this.#latch.disabled = !fitted.includes("dial");
  }

  releaseAll() {
    for (const holder of [...this.#held.keys()]) this.#let(holder);
  }

  #wire(element, button) {
    this.#elements.set(button, element);
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      this.#hold(event.pointerId, button);
    });
    if (button === "dial") element.addEventListener("pointerup", (event) => this.#slideOffDial(event));
    for (const end of ["pointerup", "pointercancel", "lostpointercapture"]) {
      element.addEventListener(end, (event) => this.#let(event.pointerId));
    }
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // Screen readers and voice control click with no pointer and no key.
    element.addEventListener("click", (event) => {
      if (event.detail || event.pointerType) return;
      this.#hold("click", button);
      this.#let("click");
    });
  }

  /** A mouse that is dragged from the dial to back means both: it taps back, and the dial stays down. */
  #slideOffDial({ pointerId, pointerType, clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY)?.closest("[data-button]")?.dataset.button;
    if (pointerType !== "mouse" || under !== "back" || !this.#held.has(pointerId)) return;
    this.#hold(LATCH, "dial");
    this.#hold("click", under);
    this.#let("click");
  }

  #keyDown(event) {
    if (event.key === "Meta") this.releaseAll(); // macOS hides every keyup while it is down
    if (!isPlay(event)) return;
    let button = buttonFor(event);
    const focused = event.target.closest?.(event.code === "Space" ? "button" : "button, a");
    if (button === "red" && focused) button = focused.dataset.button;
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) this.#hold(event.code, button);
  }

  #hold(holder, button) {
    const element = this.#elements.get(button);
    if (element.disabled || this.#held.has(holder)) return;
    if (button === "red") this.#let(LATCH); // the next screen needs a dial that turns
    if (!this.#isDown(button)) this.#send({ press: button });
    this.#held.set(holder, button);
    element.classList.add("down");
    if (holder === LATCH) this.#latch.setAttribute("aria-pressed", true);
    else if (button === "dial") this.#let(LATCH);
  }

  #let(holder, event) {
    const button = this.#held.get(holder);
    if (!this.#held.delete(holder)) return;
    if (holder === LATCH) this.#latch.setAttribute("aria-pressed", false);
    event?.preventDefault(); // or the space bar would click the focused button as well
    if (this.#isDown(button)) return;
    this.#send({ release: button });
    this.#elements.get(button).classList.remove("down");
  }

  #isDown(button) {
    return [...this.#held.values()].includes(button);
  }
}
