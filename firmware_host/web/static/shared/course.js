// Where things lie on the board. The course is a rectangle with round corners, run clockwise.
// A place is a distance `along` it, and a distance `inward` from the middle of the tiles.

export const WIDTH = 1000;
export const HEIGHT = 740;
export const POSITIONS = 34;
export const TILE_DEPTH = 86;
export const NUMBERS = 55;
export const LANE = 86;
export const LANE_WIDTH = 42;
export const INFIELD = 116;

const MARGIN = 71;
const RADIUS = 200;
const ACROSS = WIDTH - 2 * (MARGIN + RADIUS);
const DOWN = HEIGHT - 2 * (MARGIN + RADIUS);
const BEND = (Math.PI * RADIUS) / 2;
const LAP = 2 * (ACROSS + DOWN) + 4 * BEND;

// In widths of a tile: the start and the finish, and the gap between them.
const END = 1.45;
const GAP = 0.5;
const TILE = LAP / (POSITIONS - 2 + 2 * END + GAP);

// Each side's length, and the centre of the bend that follows it. The first is the bottom.
const SIDES = [
  [ACROSS, -1, 1],
  [DOWN, -1, -1],
  [ACROSS, 1, -1],
  [DOWN, 1, 1],
].map(([length, x, y]) => ({ length, x: (WIDTH + x * ACROSS) / 2, y: (HEIGHT + y * DOWN) / 2 }));

/** The point at a place. The course begins in the middle of the bottom side. */
export function point(along, inward = 0) {
  let rest = (along + ACROSS / 2 + LAP) % LAP;
  let turn = 0;
  while (turn < 3 && rest > SIDES[turn].length + BEND) rest -= SIDES[turn++].length + BEND;
  const side = SIDES[turn];
  const before = Math.max(side.length - rest, 0);
  const angle = ((turn + 1) * Math.PI) / 2 + Math.max(rest - side.length, 0) / RADIUS;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const reach = RADIUS - inward;
  return { x: side.x + reach * cos + before * sin, y: side.y + reach * sin - before * cos };
}

/** Where a short step ends. It covers more of the course on the inside of a bend. */
export function step(along, length, inward) {
  const [from, to] = [point(along, inward), point(along + length, inward)];
  return along + (length * Math.abs(length)) / Math.hypot(to.x - from.x, to.y - from.y);
}

/** How far along the course a position begins and ends. */
export function span(position) {
  const edge = (n) => {
    const ends = (n > 0) + (n === POSITIONS);
    return TILE * (GAP / 2 + n + ends * (END - 1));
  };
  return [edge(position), edge(position + 1)];
}

/** The middle of a position's tile or, with `inward`, a point abreast of it. */
export function centre(position, inward = 0) {
  const [from, to] = span(position);
  return point((from + to) / 2, inward);
}

/** Points that follow the course from one distance to another, as an SVG path's coordinates. */
export function trace(from, to, inward) {
  const steps = Math.ceil(Math.abs(to - from) / 6);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const { x, y } = point(from + ((to - from) * step) / steps, inward);
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
  }).join("L");
}

/** The attributes of a rectangle that runs parallel to the course. */
export function ring(inward) {
  const edge = MARGIN + inward;
  return { x: edge, y: edge, width: WIDTH - 2 * edge, height: HEIGHT - 2 * edge, rx: RADIUS - inward };
}
