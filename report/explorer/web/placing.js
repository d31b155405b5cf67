/** Puts a view's points on the screen: turned to match the last view, scaled, and nudged apart. */

/** @import { NodeId, View } from "./types.d.ts" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { radius: number }} Spot */
/** @typedef {{ width: number, height: number }} Size */

const MARGIN = 22; // Room at the edge for a label.
const WIDEST_GAP = 38; // Between two nodes: enough for a short label.
const SHARE_OF_ROOM = 0.58; // Any wider spacing would turn the map into an even grid.
const NUDGING_ROUNDS = 150;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5)); // Its multiples never point the same way.

/**
 * @param {View} view
 * @param {number[]} radii
 * @param {Size} size
 * @param {Map<NodeId, Point>} before Where the last view's nodes were.
 * @returns {Map<NodeId, Spot>}
 */
export function placeNodes(view, radii, size, before) {
  // The first axis varies most, so it starts along the longer side.
  const points = view.x.map((first, place) =>
    size.width >= size.height ? { x: first, y: -view.y[place] } : { x: view.y[place], y: first },
  );
  const shared = [...view.nodes.keys()].filter((place) => before.has(view.nodes[place]));
  const turn = bestTurn(
    shared.map((place) => points[place]),
    shared.map((place) => /** @type {Point} */ (before.get(view.nodes[place]))),
  );
  const fitted = fit(points.map(turn), size, MARGIN + Math.max(...radii));
  const spots = fitted.map((point, place) => ({ ...point, radius: radii[place] }));
  nudgeApart(spots, size);
  return new Map(view.nodes.map((id, place) => [id, spots[place]]));
}

/**
 * Finds the rotation, mirrored or not, that lays points best on their targets (Procrustes).
 * It changes no distance, so the map means the same.
 * @param {Point[]} points
 * @param {Point[]} targets
 * @returns {(point: Point) => Point}
 */
function bestTurn(points, targets) {
  const from = centred(points);
  const to = centred(targets);
  const [plain, mirrored] = [1, -1].map((mirror) => {
    let along = 0;
    let across = 0;
    for (const [place, { x, y }] of from.entries()) {
      along += x * to[place].x + mirror * y * to[place].y;
      across += x * to[place].y - mirror * y * to[place].x;
    }
    return { mirror, angle: Math.atan2(across, along), agreement: Math.hypot(along, across) };
  });
  const { mirror, angle } = mirrored.agreement > plain.agreement ? mirrored : plain;
  return ({ x, y }) => ({
    x: x * Math.cos(angle) - mirror * y * Math.sin(angle),
    y: x * Math.sin(angle) + mirror * y * Math.cos(angle),
  });
}

/** @param {Point[]} points */
function centred(points) {
  const meanX = points.reduce((sum, { x }) => sum + x, 0) / points.length;
  const meanY = points.reduce((sum, { y }) => sum + y, 0) / points.length;
  return points.map(({ x, y }) => ({ x: x - meanX, y: y - meanY }));
}

/**
 * Scales both axes alike, so that distances keep their proportions.
 * @param {Point[]} points
 * @param {Size} size
 * @param {number} margin
 */
function fit(points, { width, height }, margin) {
  const across = extent(points.map(({ x }) => x));
  const down = extent(points.map(({ y }) => y));
  const largest = Math.min((width - 2 * margin) / across.span, (height - 2 * margin) / down.span);
  const scale = Number.isFinite(largest) ? largest : 0;
  return points.map(({ x, y }) => ({
    x: width / 2 + (x - across.middle) * scale,
    y: height / 2 + (y - down.middle) * scale,
  }));
}

/** @param {number[]} values */
function extent(values) {
  const least = Math.min(...values);
  const most = Math.max(...values);
  return { middle: (least + most) / 2, span: most - least };
}

/**
 * Pushes apart the spots that pile up, until each can be clicked.
 * @param {Spot[]} spots
 * @param {Size} size
 */
function nudgeApart(spots, { width, height }) {
  const roomEach = Math.sqrt((width * height) / spots.length);
  const radius = spots.reduce((sum, spot) => sum + spot.radius, 0) / spots.length;
  // A gap of one radius keeps the corners of square nodes apart too.
  const gap = Math.max(radius, Math.min(WIDEST_GAP, SHARE_OF_ROOM * roomEach - 2 * radius));
  for (let round = 0; round < NUDGING_ROUNDS; round += 1) {
    for (const [place, spot] of spots.entries()) {
      for (let other = 0; other < place; other += 1) {
        separate(spot, spots[other], gap, place * GOLDEN_ANGLE);
      }
    }
    for (const spot of spots) {
      const edge = spot.radius + (spot === spots[0] ? MARGIN : MARGIN / 2);
      spot.x = Math.min(Math.max(spot.x, edge), width - edge);
      spot.y = Math.min(Math.max(spot.y, edge), height - edge);
    }
  }
}

/**
 * @param {Spot} one
 * @param {Spot} other
 * @param {number} gap
 * @param {number} spareAngle The way to part them if they lie on the same pixel.
 */
function separate(one, other, gap, spareAngle) {
  const across = one.x - other.x;
  const down = one.y - other.y;
  const distance = Math.sqrt(across * across + down * down);
  const push = (one.radius + other.radius + gap - distance) / 2;
  if (push > 0) {
    const angle = distance < 1 ? spareAngle : Math.atan2(down, across);
    one.x += push * Math.cos(angle);
    one.y += push * Math.sin(angle);
    other.x -= push * Math.cos(angle);
    other.y -= push * Math.sin(angle);
  }
}
