/** A node's colour and shape. They depend on the whole graph, so they are the same in every view. */

import { svg } from "explorer/dom.js";

/** @import { About, Attribute, Node } from "./types.d.ts" */
/** @typedef {{ colour: string, shape: number }} Look */
/**
 * @typedef {object} Scheme
 * @property {Attribute | undefined} attribute
 * @property {(node: Node) => string | number | null} attributeOf
 * @property {(node: Node) => Look} lookOf
 */

// Okabe and Ito's palette, which colour-blind readers can tell apart.
const PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#F0E442"];
// Viridis, without the darkest end, which would vanish on a dark page.
export const RAMP = ["#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#fde725"];
// When the colours run out, they repeat on a new shape. Each outline fits a circle of radius 1.
const OUTLINES = [
  "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0 -1 0Z",
  "M-.85 -.85H.85V.85H-.85Z",
  "M0 -1.2L1.2 0L0 1.2L-1.2 0Z",
  "M0 -1.2L1.15 .85H-1.15Z",
];
const PLAIN = { colour: "#5b93c4", shape: 0 };
export const OTHER = { colour: "#999999", shape: 0 };

/**
 * @param {About} about
 * @param {string} name The attribute to colour by. Any other name gives one plain colour.
 * @returns {Scheme}
 */
export function schemeOf(about, name) {
  const place = about.attributes.findIndex((one) => one.name === name && one.kind !== "text");
  const attribute = about.attributes[place];
  /** @param {Node} node */
  const attributeOf = (node) => node.attributes[place] ?? null;
  return { attribute, attributeOf, lookOf: (node) => lookOfValue(attribute, attributeOf(node)) };
}

/**
 * @param {Attribute | undefined} attribute
 * @param {string | number | null} value
 * @returns {Look}
 */
export function lookOfValue(attribute, value) {
  if (!attribute || attribute.kind === "text") {
    return PLAIN;
  }
  if (value === null) {
    return OTHER;
  }
  if (attribute.kind === "number") {
    const share = (Number(value) - attribute.least) / (attribute.most - attribute.least || 1);
    return { colour: alongRamp(share), shape: 0 };
  }
  const place = attribute.values.indexOf(String(value));
  if (place < 0 || place >= PALETTE.length * OUTLINES.length) {
    return OTHER;
  }
  return { colour: PALETTE[place % PALETTE.length], shape: Math.floor(place / PALETTE.length) };
}

/**
 * Draws a look, centred on the origin.
 * @param {Look} look
 * @param {number} radius
 */
export function marker({ colour, shape }, radius) {
  const transform = `scale(${radius})`;
  return svg("path", { class: "marker", d: OUTLINES[shape], fill: colour, transform });
}

/** @param {number} share From 0 to 1. */
function alongRamp(share) {
  const position = Math.min(Math.max(share, 0), 1) * (RAMP.length - 1);
  const step = Math.min(Math.floor(position), RAMP.length - 2);
  const channels = [1, 3, 5].map((start) => {
    const from = Number.parseInt(RAMP[step].slice(start, start + 2), 16);
    const to = Number.parseInt(RAMP[step + 1].slice(start, start + 2), 16);
    return Math.round(from + (to - from) * (position - step));
  });
  return `rgb(${channels.join(", ")})`;
}
