/** What the mouse and the keyboard do on the map. */

import { html, valueText } from "explorer/dom.js";

/** @import { NodeMap } from "explorer/map.js" */
/** @import { Context, NodeId } from "./types.d.ts" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };
const SIDEWAYS_COST = 2; // An arrow key prefers a node straight ahead to a nearer one aside.
const TIP_GAP = 10;
const TIP_ATTRIBUTES = 3;

/**
 * @param {NodeMap} map
 * @param {Context} context
 * @param {(id: NodeId) => void} toggle Chooses a node, or drops it from the choice.
 * @returns {() => void} Hides the tip.
 */
export function listenToMap(map, context, toggle) {
  const tip = html("div", { class: "tip", hidden: "" });
  map.element.append(tip);

  /** @param {NodeId | null} id */
  function pointAt(id) {
    const [centre] = map.spots.keys();
    map.lightLinks(id ?? centre);
    tip.hidden = id === null;
    if (id !== null) {
      showTip(tip, id, map, context);
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const id = nodeOf(event);
    if (id === null || event.altKey || event.ctrlKey || event.metaKey) {
      return;
    }
    const next = nextNode(map, id, event.key);
    if (next !== null) {
      map.nodeShapes.get(id)?.setAttribute("tabindex", "-1");
      map.nodeShapes.get(next)?.setAttribute("tabindex", "0");
      map.nodeShapes.get(next)?.focus();
    } else if (event.key === "Enter") {
      context.moveTo(id);
    } else if (event.key === " ") {
      toggle(id);
    } else if (event.key === "Escape") {
      context.select([]);
    } else {
      return;
    }
    event.preventDefault();
  }

  map.element.addEventListener("click", (event) => {
    const id = nodeOf(event);
    if (id !== null) {
      (event.shiftKey ? toggle : context.moveTo)(id);
    }
  });
  map.element.addEventListener("keydown", onKey);
  map.element.addEventListener("pointermove", (event) => pointAt(nodeOf(event)));
  map.element.addEventListener("pointerleave", () => pointAt(null));
  map.element.addEventListener("focusin", (event) => pointAt(nodeOf(event)));
  map.element.addEventListener("focusout", () => pointAt(null));
  return () => pointAt(null);
}

/** @param {Event} event */
function nodeOf(event) {
  const shape = /** @type {Element} */ (event.target).closest("[data-id]");
  return shape ? Number(shape.getAttribute("data-id")) : null;
}

/**
 * The node that a key leads to, or null if it is not a key for moving.
 * @param {NodeMap} map
 * @param {NodeId} id
 * @param {string} key
 */
function nextNode(map, id, key) {
  const ids = [...map.spots.keys()];
  if (key === "PageDown" || key === "PageUp") {
    const step = key === "PageDown" ? 1 : -1;
    return ids[(ids.indexOf(id) + step + ids.length) % ids.length];
  }
  if (!(key in ARROWS)) {
    return null;
  }
  const [across, down] = ARROWS[key];
  const from = map.spot(id);
  let best = { id, cost: Infinity };
  for (const [other, { x, y }] of map.spots) {
    const ahead = (x - from.x) * across + (y - from.y) * down;
    const aside = Math.abs((x - from.x) * down - (y - from.y) * across);
    const cost = ahead + SIDEWAYS_COST * aside;
    if (ahead > 0 && cost < best.cost) {
      best = { id: other, cost };
    }
  }
  return best.id;
}

/**
 * Shows a node's whole label and first attributes, on the side of it that has more room.
 * @param {HTMLElement} tip
 * @param {NodeId} id
 * @param {NodeMap} map
 * @param {Context} context
 */
function showTip(tip, id, map, context) {
  const { label, rank, attributes } = context.node(id);
  const lines = context.about.attributes
    .map(({ name }, place) => ({ name, value: attributes[place] }))
    .filter(({ value }) => value !== null)
    .slice(0, TIP_ATTRIBUTES)
    .map(({ name, value }) =>
      html("div", {}, `${name}: `, html("bdi", {}, valueText(value ?? ""))),
    );
  const heading = html("strong", {}, html("bdi", {}, label));
  tip.replaceChildren(heading, ` K = ${rank}`, ...lines);

  const { x, y, radius } = map.spot(id);
  const { clientWidth, clientHeight } = map.element;
  const reach = radius + TIP_GAP;
  const left = Math.max(0, Math.min(x - tip.offsetWidth / 2, clientWidth - tip.offsetWidth));
  const top = y > clientHeight / 2 ? y - reach - tip.offsetHeight : y + reach;
  tip.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
}
