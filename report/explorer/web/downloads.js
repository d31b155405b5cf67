/** The buttons that save the map and its table. */

import { html } from "explorer/dom.js";
import { saveCsv, saveSvg } from "explorer/saving.js";

/** @import { Context, State, View } from "./types.d.ts" */

/**
 * @param {SVGSVGElement} picture
 * @param {Context} context
 * @param {State} state
 */
export function saveButtons(picture, context, state) {
  /** @type {(title: string, save: (view: View, name: string) => void) => HTMLElement} */
  const button = (title, save) => {
    const element = html("button", { type: "button" }, title);
    element.addEventListener("click", () => {
      if (state.view) {
        save(state.view, `around-${context.node(state.view.nodes[0]).label}`);
      }
    });
    return element;
  };
  return [
    button("Save SVG", (_, name) => saveSvg(picture, `${name}.svg`)),
    button("Save CSV", (view, name) => saveCsv(table(view, context), `${name}.csv`)),
  ];
}

/**
 * The coordinates are those that Python gave, before any turning or nudging.
 * @param {View} view
 * @param {Context} context
 */
function table(view, context) {
  const names = context.about.attributes.map(({ name }) => name);
  const rows = view.nodes.map((id, place) => {
    const { label, pagerank, cheirank, rank, rankStar, attributes } = context.node(id);
    return [label, view.x[place], view.y[place], pagerank, cheirank, rank, rankStar, ...attributes];
  });
  return [["node", "x", "y", "pagerank", "cheirank", "K", "K_star", ...names], ...rows];
}
