/** How a node is named in a list: by its colour and its label, or by its board. */

import { boardOf } from "explorer/boards.js";
import { marker } from "explorer/colours.js";
import { html, svg } from "explorer/dom.js";

/** @import { Look } from "explorer/colours.js" */
/** @import { Context, NodeId } from "./types.d.ts" */
/** @typedef {Context & { look: (id: NodeId) => Look }} NamingContext */

const BOARD_SIZE = 30;

/**
 * @param {string} label
 * @param {number} size
 */
export function boardPicture(label, size) {
  const viewBox = `${-size / 2} ${-size / 2} ${size} ${size}`;
  const attributes = { viewBox, width: size, height: size, role: "img", "aria-label": label };
  return svg("svg", attributes, boardOf(label, size));
}

/**
 * @param {NodeId} id
 * @param {NamingContext} context
 */
export function nodeName(id, context) {
  const { label } = context.node(id);
  if (context.about.boards) {
    return html("span", { class: "node-name" }, boardPicture(label, BOARD_SIZE));
  }
  const frame = { viewBox: "-5 -5 10 10", width: 10, height: 10, "aria-hidden": "true" };
  const swatch = svg("svg", frame, marker(context.look(id), 4));
  return html("span", { class: "node-name" }, swatch, html("bdi", {}, label));
}

/**
 * A button that moves the centre to a node, or chooses it if Shift is held.
 * @param {NodeId} id
 * @param {NamingContext} context
 * @param {(id: NodeId) => void} toggle
 */
export function nodeButton(id, context, toggle) {
  const attributes = { type: "button", class: "node-button", title: context.node(id).label };
  const button = html("button", attributes, nodeName(id, context));
  button.addEventListener("click", (event) => (event.shiftKey ? toggle(id) : context.moveTo(id)));
  return button;
}
