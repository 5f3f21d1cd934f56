// The OLED, with each of its pixels a whole number of the monitor's.

const COLUMNS = 128;
const ROWS = 64;
const GLOW = "226 246 255";
const FAINTEST = 0.35; // a panel at contrast 0 can still be read

export class Oled {
  #canvas;
  #scale = 1;
  #pixels = new Uint8Array((COLUMNS * ROWS) / 8);
  #contrast = 0;

  constructor(canvas) {
    this.#canvas = canvas;
    const fit = () => this.#fit();
    new ResizeObserver(fit).observe(canvas.parentElement);
    addEventListener("resize", fit); // zooming changes the pixel ratio, but not always the size
  }

  /** `pixels` go row by row, with the leftmost in a byte's highest bit. */
  show(pixels, contrast) {
    this.#pixels = pixels;
    this.#contrast = contrast;
    this.#draw();
  }

  #fit() {
    const room = this.#canvas.parentElement.clientWidth * devicePixelRatio;
    this.#scale = Math.max(Math.floor(room / COLUMNS), 1);
    this.#canvas.width = COLUMNS * this.#scale;
    this.#canvas.height = ROWS * this.#scale;
    this.#canvas.style.width = `${this.#canvas.width / devicePixelRatio}px`;
    this.#draw();
  }

  #draw() {
    const pen = this.#canvas.getContext("2d");
    const scale = this.#scale;
    const size = scale >= 6 ? scale - 1 : scale; // where there is room, the grid of a real panel
    pen.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    pen.fillStyle = `rgb(${GLOW} / ${FAINTEST + (1 - FAINTEST) * Math.sqrt(this.#contrast / 255)})`;
    for (let n = 0; n < COLUMNS * ROWS; n++) {
      if (this.#pixels[n >> 3] & (0x80 >> (n & 7))) {
        pen.fillRect((n % COLUMNS) * scale, Math.floor(n / COLUMNS) * scale, size, size);
      }
    }
  }
}
