/** The reduced matrix of the chosen nodes, with hidden links drawn apart from direct ones. */

import { html, number, svg } from "explorer/dom.js";
import { button, loaderOf } from "explorer/panel.js";

/** @import { Context, NodeId, Panel, Reduced, State } from "./types.d.ts" */
/** @import { Point } from "explorer/panel.js" */

/** With more nodes than this, the arrows cannot be told apart. */
const MOST_CHOSEN = 12;
const NEAREST_ADDED = 4;
const RING_RADIUS = 105;
const NODE_RADIUS = 11;
const HEAD_LENGTH = 8;
/** How far each kind of link bends, so that a direct and a hidden one never coincide. */
const BENDS = { direct: 12, indirect: 36 };
/** A short link bends by at most this share of its length, and so stays in the picture. */
const SHARPEST_BEND = 0.4;
const CAPTION = "The chance, in %, that a walk on G from the row's node next meets the column's.";
const FULL = `The panel holds ${MOST_CHOSEN} nodes. Remove one to add another.`;
const INVITATION =
  "Choose two nodes or more, to see how they reach each other through the rest of the network.";

/** @type {Panel} */
export function reducedPanel(element, context) {
  if (!context.isLive) {
    element.hidden = true;
    return () => {};
  }
  /** @type {State | null} */
  let state = null;
  /** @type {string | null} */
  let asked = null;
  let listedLooks = "";

  const addCentre = button("Add the centre", () => add(state?.view?.nodes.slice(0, 1) ?? []));
  const addNearest = button("Add its nearest", () => {
    const nearest = (state?.view?.nearest ?? []).map(([id]) => id);
    add(nearest.filter((id) => !state?.selected.includes(id)).slice(0, NEAREST_ADDED));
  });
  const clear = button("Clear", () => context.select([]));
  const list = html("ol", { class: "chosen-nodes", "aria-label": "The chosen nodes" });
  const full = html("p", { class: "panel-note", role: "status", hidden: "" }, FULL);
  const result = html("div");
  const loader = loaderOf(draw);
  element.append(
    html("h2", {}, "The reduced matrix"),
    html("div", { class: "panel-buttons" }, addCentre, addNearest, clear),
    list,
    full,
    loader.status,
    result,
  );

  /** @param {NodeId[]} ids */
  function add(ids) {
    const chosen = state?.selected ?? [];
    if (chosen.length >= MOST_CHOSEN) {
      full.hidden = false;
      return;
    }
    context.select([...new Set([...chosen, ...ids])].slice(0, MOST_CHOSEN));
  }

  /**
   * @param {NodeId} id
   * @param {number} place
   */
  function chosenItem(id, place) {
    const remove = button("×", () => {
      context.select((state?.selected ?? []).filter((other) => other !== id));
      addCentre.focus();
    });
    remove.setAttribute("aria-label", `Remove ${context.node(id).label}`);
    const numeral = html("span", { class: "amount" }, String(place + 1));
    return html("li", {}, numeral, context.nodeButton(id), remove);
  }

  /** @param {Reduced} reduced */
  function draw(reduced) {
    const caption = html("p", { class: "panel-note" }, CAPTION);
    result.replaceChildren(diagram(reduced, context), legend(), table(reduced), caption);
    loader.say(reduced.message);
  }

  return (newState) => {
    state = newState;
    const nodes = state.selected.join(",");
    // The list is redrawn only if it would differ, so that the keyboard's focus stays in it.
    const looks = String(state.selected.map((id) => [id, context.colour(id)]));
    if (looks !== listedLooks) {
      listedLooks = looks;
      list.replaceChildren(...state.selected.map(chosenItem));
    }
    if (nodes === asked) {
      return;
    }
    asked = nodes;
    full.hidden = true;
    result.replaceChildren();
    if (state.selected.length < 2) {
      loader.say(INVITATION);
    } else {
      loader.ask(() => context.ask("reduced", { nodes }), "Reducing the matrix…");
    }
  };
}

/**
 * The nodes stand on a ring, under the numbers that they have in the list.
 * @param {Reduced} reduced
 * @param {Context} context
 */
function diagram({ nodes, direct, linked, hidden }, context) {
  /** @param {number} place */
  function pointOf(place) {
    const angle = (2 * Math.PI * place) / nodes.length;
    return { x: -RING_RADIUS * Math.cos(angle), y: -RING_RADIUS * Math.sin(angle) };
  }
  const directLinks = direct
    .flatMap((row, from) => row.map((weight, to) => /** @type {const} */ ([from, to, weight])))
    .filter(([from, to]) => linked[from][to]);
  const picture = svg("svg", {
    class: "chart reduced",
    viewBox: "-150 -125 300 250",
    role: "img",
    "aria-label": "The direct and the hidden links among the chosen nodes",
  });
  const kinds = /** @type {const} */ ([
    ["direct", directLinks],
    ["indirect", hidden],
  ]);
  for (const [kind, entries] of kinds) {
    const links = entries.filter(([from, to]) => from !== to);
    const strongest = Math.max(...links.map(([, , weight]) => weight));
    for (const [from, to, weight] of links) {
      const link = arrow(pointOf(from), pointOf(to), kind, 0.6 + (2 * weight) / strongest);
      link.append(svg("title", {}, `${from + 1} → ${to + 1}: ${number(weight)}`));
      picture.append(link);
    }
  }
  nodes.forEach((id, place) => {
    const { x, y } = pointOf(place);
    const disc = svg("circle", { class: "member", cx: x, cy: y, r: NODE_RADIUS });
    const numeral = svg("text", { class: "numeral", x, y: y + 4 }, String(place + 1));
    picture.append(svg("g", {}, svg("title", {}, context.node(id).label), disc, numeral));
  });
  return picture;
}

/**
 * A curved arrow. It bends to its own right, so that the two directions lie apart.
 * @param {Point} from
 * @param {Point} to
 * @param {keyof typeof BENDS} kind
 * @param {number} width
 */
function arrow(from, to, kind, width) {
  const bend = Math.min(BENDS[kind] / Math.hypot(to.x - from.x, to.y - from.y), SHARPEST_BEND);
  const control = {
    x: (from.x + to.x) / 2 - bend * (to.y - from.y),
    y: (from.y + to.y) / 2 + bend * (to.x - from.x),
  };
  const start = towards(from, control, NODE_RADIUS);
  const end = towards(to, control, NODE_RADIUS + 1 + HEAD_LENGTH);
  const degrees = (Math.atan2(to.y - control.y, to.x - control.x) * 180) / Math.PI;
  const curve = `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`;
  const placing = `translate(${end.x} ${end.y}) rotate(${degrees})`;
  return svg(
    "g",
    { class: kind },
    svg("path", { class: "shaft", d: curve, "stroke-width": width }),
    svg("path", { class: "head", d: `M0 -3.5L${HEAD_LENGTH} 0L0 3.5z`, transform: placing }),
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 */
function towards(from, to, distance) {
  const share = distance / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

function legend() {
  return html(
    "p",
    { class: "panel-note link-kinds" },
    html("span", { class: "direct" }, "direct link"),
    html("span", { class: "indirect" }, "hidden link, through other nodes"),
  );
}

/** @param {Reduced} reduced */
function table({ nodes, total, hidden }) {
  const hiddenPairs = new Set(hidden.map(([from, to]) => `${from},${to}`));
  const titles = nodes.map((_, place) => html("th", { scope: "col" }, String(place + 1)));
  const rows = total.map((row, from) => {
    const cells = row.map((entry, to) => {
      const marking = hiddenPairs.has(`${from},${to}`) ? { class: "indirect" } : undefined;
      return html("td", marking, number(100 * entry));
    });
    return html("tr", {}, html("th", { scope: "row" }, String(from + 1)), ...cells);
  });
  return html(
    "div",
    { class: "matrix", tabindex: "0", role: "region", "aria-label": "The reduced matrix" },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("td"), ...titles)),
      html("tbody", {}, ...rows),
    ),
  );
}
