/** The key under the map, for the colours and the links that are on it. */

import { lookOfValue, marker, OTHER, RAMP } from "explorer/colours.js";
import { html, svg, valueText } from "explorer/dom.js";
import { linkShape, linksOf } from "explorer/links.js";

/** @import { Look, Scheme } from "explorer/colours.js" */
/** @import { Link } from "explorer/links.js" */
/** @import { Context, Node, Settings, View } from "./types.d.ts" */

/**
 * @param {View} view
 * @param {Scheme} scheme
 * @param {Context} context
 */
export function legend(view, scheme, context) {
  return [
    html("ul", { "aria-label": "Colours" }, ...colourKeys(scheme, view.nodes.map(context.node))),
    html("ul", { "aria-label": "Links" }, ...linkKeys(linksOf(view))),
  ];
}

/**
 * @param {View} view
 * @param {Settings} settings
 */
export function caption({ nodes, explained }, { k, reversed }) {
  if (nodes.length < 2) {
    return "";
  }
  const [first, second] = explained.map((share) => Math.round(100 * share));
  return (
    `${nodes.length} nodes, placed by walks of mean length ${k} on ${reversed ? "G*" : "G"}. ` +
    `The map explains ${first + second}% of their variance (${first}% + ${second}%). ` +
    "Crowded nodes are nudged apart."
  );
}

/**
 * @param {Scheme} scheme
 * @param {Node[]} nodes
 */
function colourKeys({ attribute, attributeOf, lookOf }, nodes) {
  const keys = [];
  if (attribute?.kind === "number") {
    const ends = [valueText(attribute.least), colourBar(), valueText(attribute.most)];
    keys.push(html("li", {}, html("bdi", {}, `${attribute.name}:`), ...ends));
  } else if (attribute?.kind === "groups") {
    const coloured = nodes.filter((node) => lookOf(node) !== OTHER);
    const present = new Set(coloured.map((node) => String(attributeOf(node))));
    for (const value of attribute.values.filter((one) => present.has(one))) {
      keys.push(colourKey(lookOfValue(attribute, value), value));
    }
  }
  if (nodes.some((node) => lookOf(node) === OTHER)) {
    keys.push(colourKey(OTHER, "other or unknown"));
  }
  return keys;
}

/**
 * @param {Look} look
 * @param {string} name
 */
function colourKey(look, name) {
  const picture = svg("svg", { viewBox: "-7 -7 14 14", width: 14, height: 14 }, marker(look, 5));
  return html("li", {}, picture, html("bdi", {}, name));
}

function colourBar() {
  const stops = RAMP.map((colour, place) =>
    svg("stop", { offset: place / (RAMP.length - 1), "stop-color": colour }),
  );
  const bar = svg("rect", { width: 120, height: 10, rx: 2, fill: "url(#colour-ramp)" });
  const gradient = svg("linearGradient", { id: "colour-ramp" }, ...stops);
  return svg("svg", { width: 120, height: 10 }, gradient, bar);
}

/** @param {Link[]} links */
function linkKeys(links) {
  const kinds = [
    { name: "link", isMutual: false, isShortcut: false },
    { name: "both ways", isMutual: true, isShortcut: false },
    { name: "shortcut", isMutual: true, isShortcut: true },
  ];
  const present = kinds.filter((kind) =>
    links.some((link) => (kind.isShortcut ? link.isShortcut : link.isMutual === kind.isMutual)),
  );
  return present.map((kind) => {
    const shape = linkShape(kind, { x: 0, y: 5, radius: 0 }, { x: 32, y: 5, radius: 0 });
    return html("li", {}, svg("svg", { width: 32, height: 10 }, shape), kind.name);
  });
}
