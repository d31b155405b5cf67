/** The links of a map. Two that go both ways are drawn as one line without a head. */

import { svg } from "explorer/dom.js";

/** @import { Spot } from "explorer/placing.js" */
/** @import { NodeId, View } from "./types.d.ts" */
/** @typedef {{ source: NodeId, target: NodeId, isMutual: boolean, isShortcut: boolean }} Link */

const HEAD_LENGTH = 7;
const HEAD_HALF_WIDTH = 2.6;
const CLEARANCE = 2; // A link stops this many pixels before its node.

/** @param {View} view */
export function linksOf(view) {
  const shortcuts = new Set(view.shortcuts);
  /** @type {Map<string, Link>} */
  const links = new Map();
  for (const place of view.sources.keys()) {
    const source = view.nodes[view.sources[place]];
    const target = view.nodes[view.targets[place]];
    const isShortcut = shortcuts.has(place);
    const opposite = links.get(`${target} ${source}`);
    if (opposite) {
      opposite.isMutual = true;
      opposite.isShortcut ||= isShortcut;
    } else if (source !== target) {
      links.set(`${source} ${target}`, { source, target, isMutual: false, isShortcut });
    }
  }
  return [...links.values()];
}

/**
 * @param {{ isMutual: boolean, isShortcut: boolean }} link
 * @param {Spot} from
 * @param {Spot} to
 */
export function linkShape({ isMutual, isShortcut }, from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  // The link is drawn along the x axis, and then turned into place.
  const shape = svg("g", {
    class: isShortcut ? "link shortcut" : "link",
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
  const tip = length - to.radius - CLEARANCE;
  const neck = isMutual ? tip : tip - HEAD_LENGTH;
  shape.append(svg("line", { x1: from.radius + CLEARANCE, x2: neck }));
  if (!isMutual) {
    const points = `${tip},0 ${neck},${HEAD_HALF_WIDTH} ${neck},${-HEAD_HALF_WIDTH}`;
    shape.append(svg("polygon", { points }));
  }
  return shape;
}
