// A button that counts for as long as it is pressed, by finger, mouse or key.

const KEYS = [" ", "Enter"];
const SPOKEN_HOLD_MS = 8000;

let held = null;

/** The element has the class "held" meanwhile. */
export function holdButton(element, { onPress, onRelease }) {
  const holds = () => held !== null && held.element === element;
  const press = () => {
    if (holds()) return;
    letGo();
    held = { element, onRelease };
    element.classList.add("held");
    onPress();
  };
  const release = () => holds() && letGo();

  element.classList.add("holdable");
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    press();
  });
  for (const type of ["pointerup", "pointercancel", "blur"]) element.addEventListener(type, release);
  for (const [type, then] of [["keydown", press], ["keyup", release]]) {
    element.addEventListener(type, (event) => {
      if (!KEYS.includes(event.key)) return;
      event.preventDefault();
      then();
    });
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  // A screen reader or a switch can only click, so its click holds for a while.
  element.addEventListener("click", (event) => {
    if (event.detail !== 0) return;
    if (holds()) return letGo();
    press();
    held.timer = setTimeout(release, SPOKEN_HOLD_MS);
  });
}

export function letGo() {
  if (!held) return;
  clearTimeout(held.timer);
  held.element.classList.remove("held");
  held.onRelease();
  held = null;
}

addEventListener("blur", letGo);
