// Renders the display of a board without an OLED, below the TV page.

const OLED_WIDTH = 128;
const OLED_HEIGHT = 64;
const SCALE = 8; // upscaled here, because an old TV blurs a canvas that it has to scale

const canvas = document.createElement("canvas");
canvas.id = "board-screen";
canvas.width = OLED_WIDTH * SCALE;
canvas.height = OLED_HEIGHT * SCALE;
canvas.setAttribute("role", "img");
document.body.append(canvas);
let renderedPixels = "";

/**
 * @param {{pixels: string, label: string} | null | undefined} screen
 * `pixels` is a base64 bitmap, row-major, with the leftmost pixel in each byte's most significant bit.
 */
export function showBoardScreen(screen) {
  document.body.classList.toggle("with-board-screen", Boolean(screen));
  const context = canvas.getContext("2d");
  const { pixels, label } = screen || { pixels: "", label: "" }; // the last frame may have adult content
  if (!context || pixels === renderedPixels) return;
  renderedPixels = pixels;
  canvas.setAttribute("aria-label", label);
  const bytes = atob(pixels);
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = "#e2f6ff";
  for (let pixelIndex = 0; pixelIndex < OLED_WIDTH * OLED_HEIGHT; pixelIndex++) {
    if (bytes.charCodeAt(pixelIndex >> 3) & (0x80 >> (pixelIndex & 7))) {
      context.fillRect((pixelIndex % OLED_WIDTH) * SCALE, Math.floor(pixelIndex / OLED_WIDTH) * SCALE, SCALE, SCALE);
    }
  }
}
