/** The card beside the map, about the node at the centre. */

import { html, number, valueText } from "explorer/dom.js";
import { boardPicture } from "explorer/names.js";

/** @import { Context, NodeId, State, View } from "./types.d.ts" */

const BOARD_SIZE = 72;

/**
 * @param {HTMLElement} element
 * @param {Context} context
 * @param {(id: NodeId) => void} toggle Chooses a node, or drops it from the choice.
 * @returns {(state: State) => void}
 */
export function detailsPanel(element, context, toggle) {
  const heading = html("h2", { tabindex: -1 });
  const chooser = html("button", { type: "button" });
  const body = html("div");
  /** @type {View | null} */
  let shown = null;
  chooser.addEventListener("click", () => shown && toggle(shown.nodes[0]));

  return ({ view, selected }) => {
    if (!view) {
      return;
    }
    if (!shown) {
      element.append(html("div", { class: "details-top" }, heading, chooser), body);
    }
    shown = view;
    const [centre] = view.nodes;
    const { label } = context.node(centre);
    const board = context.about.boards ? [boardPicture(label, BOARD_SIZE)] : [];
    heading.replaceChildren(...board, html("bdi", {}, label));
    chooser.textContent = selected.includes(centre) ? "Unchoose" : "Choose";

    const hadFocus = body.contains(document.activeElement);
    body.replaceChildren(
      scores(centre, context),
      attributes(centre, context),
      nodeList("Nearest on the map", "distance", view.nearest, context),
      html(
        "div",
        { class: "two-lists" },
        nodeList("Links in", "weight", view.incoming, context),
        nodeList("Links out", "weight", view.outgoing, context),
      ),
    );
    if (hadFocus) {
      heading.focus({ preventScroll: true });
    }
  };
}

/**
 * @param {NodeId} id
 * @param {Context} context
 */
function scores(id, context) {
  const { pagerank, cheirank, rank, rankStar } = context.node(id);
  /** @type {(name: string, score: number, place: string) => HTMLElement} */
  const entry = (name, score, place) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, number(score), html("small", {}, place)));
  return html(
    "dl",
    { class: "scores" },
    entry("PageRank P", pagerank, `K = ${rank}`),
    entry("CheiRank P*", cheirank, `K* = ${rankStar}`),
  );
}

/**
 * @param {NodeId} id
 * @param {Context} context
 */
function attributes(id, context) {
  const list = html("dl", { class: "attributes" });
  for (const [place, value] of context.node(id).attributes.entries()) {
    if (value !== null) {
      const { name } = context.about.attributes[place];
      list.append(
        html("dt", {}, html("bdi", {}, name)),
        html("dd", {}, html("bdi", {}, valueText(value))),
      );
    }
  }
  return list;
}

/**
 * @param {string} title
 * @param {string} measure
 * @param {[NodeId, number][]} entries
 * @param {Context} context
 */
function nodeList(title, measure, entries, context) {
  const items = entries.map(([id, value]) =>
    html("li", {}, context.nodeButton(id), html("small", {}, valueText(value))),
  );
  const heading = html("h3", {}, title, html("small", {}, measure));
  const list = items.length > 0 ? html("ol", {}, ...items) : html("p", {}, "None.");
  return html("section", { class: "node-list" }, heading, list);
}
