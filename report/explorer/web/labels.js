/** Writes labels beside their nodes. One that finds no free place is left out. */

import { svg } from "explorer/dom.js";

/** @import { Size, Spot } from "explorer/placing.js" */
/** @import { NodeId } from "./types.d.ts" */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

const MOST_LETTERS = 26;
const PADDING = 2;
const CENTRE_RING = 5; // The centre's label keeps this clear of its ring.
// A label tries these sides of its node in turn: right, left, above, below, and the corners.
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];

/**
 * @param {SVGGElement} layer
 * @param {[NodeId, string][]} labels The most wanted first. The first, the centre's, always shows.
 * @param {Map<NodeId, Spot>} spots
 * @param {Size} size
 */
export function drawLabels(layer, labels, spots, size) {
  const texts = labels.map(([id, label], place) =>
    svg("text", { class: place === 0 ? "label centre" : "label", "data-id": id }, shortened(label)),
  );
  layer.replaceChildren(...texts);
  const measured = texts.map((text) => text.getBBox());
  const nodeBoxes = [...spots.values()].map(boxAround);
  /** @type {Box[]} */
  const taken = [];
  for (const [place, text] of texts.entries()) {
    const spot = /** @type {Spot} */ (spots.get(labels[place][0]));
    const radius = spot.radius + (place === 0 ? CENTRE_RING : 0);
    const boxes = SIDES.map((side) => boxBeside({ ...spot, radius }, side, measured[place], size));
    const obstacles = [...taken, ...nodeBoxes];
    const clashes = boxes.map((box) => obstacles.filter((other) => overlap(box, other)).length);
    const fewest = Math.min(...clashes);
    if (fewest > 0 && place > 0) {
      text.remove();
      continue;
    }
    const box = boxes[clashes.indexOf(fewest)];
    text.setAttribute("x", String(box.x + PADDING - measured[place].x));
    text.setAttribute("y", String(box.y - measured[place].y));
    taken.push(box);
  }
}

/** @param {string} label */
function shortened(label) {
  const letters = [...label];
  return letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : label;
}

/** @param {Spot} spot */
function boxAround({ x, y, radius }) {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

/**
 * The box of a text on one side of a node, moved in if it would cross the map's edge.
 * @param {Spot} spot
 * @param {number[]} side
 * @param {Size} text
 * @param {Size} map
 * @returns {Box}
 */
function boxBeside(spot, [across, down], text, map) {
  const width = text.width + 2 * PADDING;
  const { height } = text;
  const reach = spot.radius + 1;
  const lift = across === 0 ? reach + height / 2 : height * 0.7;
  const x = spot.x + across * (reach + width / 2) - width / 2;
  const y = spot.y + down * lift - height / 2;
  return {
    x: Math.max(0, Math.min(x, map.width - width)),
    y: Math.max(0, Math.min(y, map.height - height)),
    width,
    height,
  };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  const shareColumns = a.x < b.x + b.width && b.x < a.x + a.width;
  const shareRows = a.y < b.y + b.height && b.y < a.y + a.height;
  return shareColumns && shareRows;
}
