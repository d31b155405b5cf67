/** The K-K* plane: each node at its two ranks, on logarithmic axes. */

import { html, svg } from "explorer/dom.js";
import { loaderOf, markUnder } from "explorer/panel.js";

/** @import { NodeId, Panel, Plane, State } from "./types.d.ts" */
/** @typedef {{ id: NodeId, x: number, y: number }} Mark */

const LEFT = 48;
const TOP = 10;
const SIDE = 240;
const BOTTOM = TOP + SIDE;
const HINT = "Click a node to move there, or use the arrow keys and Enter.";
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** @type {Panel} */
export function planePanel(element, context) {
  const nodeCount = Math.max(context.about.nodeCount, 2);
  const background = svg("g");
  const foreground = svg("g");
  const cursor = svg("g");
  const picture = svg(
    "svg",
    {
      class: "chart plane",
      viewBox: "0 0 300 288",
      tabindex: "0",
      role: "application",
      "aria-label": `The K-K* plane. ${HINT}`,
    },
    background,
    axes(nodeCount),
    foreground,
    cursor,
  );
  const readout = html("p", { class: "panel-note readout", "aria-live": "polite" }, HINT);
  const loader = loaderOf(drawBackground);
  element.append(html("h2", {}, "The K–K* plane"), picture, loader.status, readout);

  /** @type {Mark[]} */
  let backgroundMarks = [];
  /** @type {Mark[]} */
  let foregroundMarks = [];
  /** @type {Mark | null} */
  let pointed = null;
  let hasAsked = false;

  /** @param {NodeId} id */
  function markOf(id) {
    const { rank, rankStar } = context.node(id);
    return { id, x: LEFT + along(rank, nodeCount), y: BOTTOM - along(rankStar, nodeCount) };
  }

  /** @param {Plane} plane */
  function drawBackground(plane) {
    backgroundMarks = plane.nodes.map(markOf);
    // One path of round dots is much lighter than thousands of circles.
    const dots = backgroundMarks.map(({ x, y }) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join("");
    background.replaceChildren(...cells(plane.density), svg("path", { class: "others", d: dots }));
    if (plane.density) {
      loader.say("The shading counts all the nodes; the dots are the leaders.");
    }
  }

  /** @param {State} state */
  function drawForeground({ view, selected, highlighted }) {
    const shown = (view?.nodes ?? []).map(markOf);
    const lit = highlighted.map(markOf);
    const chosen = selected.map(markOf);
    foregroundMarks = [...shown, ...lit, ...chosen];
    const dots = shown.map((mark) => {
      const dot = circle(mark, "on-map", 3);
      dot.style.fill = context.colour(mark.id);
      return dot;
    });
    foreground.replaceChildren(
      ...dots.reverse(),
      ...lit.map((mark) => circle(mark, "ring-lit", 5)),
      ...chosen.map((mark) => circle(mark, "ring-chosen", 6.5)),
      ...shown.slice(0, 1).map(crosshair),
    );
  }

  /** @param {Mark | null} mark */
  function pointAt(mark) {
    pointed = mark;
    picture.classList.toggle("pointing", mark !== null);
    if (mark === null) {
      cursor.replaceChildren();
      readout.textContent = HINT;
      return;
    }
    const { label, rank, rankStar } = context.node(mark.id);
    cursor.replaceChildren(circle(mark, "ring-cursor", 8));
    readout.replaceChildren(html("bdi", {}, label), `: K = ${rank}, K* = ${rankStar}`);
  }

  /** @param {number} step How many nodes to go on, in the order of K. */
  function stepBy(step) {
    const ids = new Set(allMarks().map((mark) => mark.id));
    const order = [...ids].sort((one, other) => context.node(one).rank - context.node(other).rank);
    const from = pointed ?? foregroundMarks[0];
    const next = order[from ? order.indexOf(from.id) + step : 0];
    if (next !== undefined) {
      pointAt(markOf(next));
    }
  }

  function allMarks() {
    return [...foregroundMarks, ...backgroundMarks];
  }

  picture.addEventListener("pointermove", (event) =>
    pointAt(markUnder(picture, event, allMarks())),
  );
  picture.addEventListener("pointerleave", () => pointAt(null));
  picture.addEventListener("click", (event) => {
    const mark = markUnder(picture, event, allMarks());
    if (mark) {
      context.moveTo(mark.id);
    }
  });
  picture.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    // With Alt, the arrows are the browser's back and forward.
    if (step && !event.altKey && !event.metaKey) {
      event.preventDefault();
      stepBy(step);
    } else if (event.key === "Enter" && pointed) {
      context.moveTo(pointed.id);
    }
  });

  return (state) => {
    drawForeground(state);
    // The first map goes first.
    if (state.view && !hasAsked) {
      hasAsked = true;
      loader.ask(() => context.ask("plane"), "Placing the other nodes…");
    }
  };
}

/**
 * How far along an axis a rank lies.
 * @param {number} rank
 * @param {number} nodeCount
 */
function along(rank, nodeCount) {
  return (SIDE * Math.log(rank)) / Math.log(nodeCount);
}

/** @param {number} nodeCount */
function axes(nodeCount) {
  const group = svg(
    "g",
    {},
    svg("rect", { class: "rule", x: LEFT, y: TOP, width: SIDE, height: SIDE }),
    svg("path", { class: "rule dashed", d: `M${LEFT} ${BOTTOM}l${SIDE} ${-SIDE}` }),
    svg("text", { x: LEFT + SIDE / 2, y: BOTTOM + 33 }, "K, the rank by PageRank"),
    svg("text", { transform: `translate(11 ${TOP + SIDE / 2}) rotate(-90)` }, "K*, by CheiRank"),
  );
  const short = new Intl.NumberFormat("en", { notation: "compact" });
  for (let rank = 1; rank <= nodeCount; rank *= 10) {
    const x = LEFT + along(rank, nodeCount);
    const y = BOTTOM - along(rank, nodeCount);
    const text = short.format(rank).replace("K", "k");
    group.append(
      svg("path", { class: "rule", d: `M${x} ${BOTTOM}v4M${LEFT} ${y}h-4` }),
      svg("text", { x, y: BOTTOM + 18 }, text),
      svg("text", { class: "ends", x: LEFT - 9, y: y + 4 }, text),
    );
  }
  return group;
}

/**
 * Shades each cell by the logarithm of its number of nodes.
 * @param {number[][] | null} density
 */
function cells(density) {
  if (!density) {
    return [];
  }
  const most = Math.max(...density.map((counts) => Math.max(...counts)));
  const side = SIDE / density.length;
  return density.flatMap((counts, row) =>
    counts.flatMap((count, column) => {
      const place = { x: LEFT + column * side, y: BOTTOM - (row + 1) * side };
      const shade = { class: "cell", opacity: Math.log1p(count) / Math.log1p(most) };
      return count ? [svg("rect", { ...place, ...shade, width: side, height: side })] : [];
    }),
  );
}

/**
 * @param {Mark} mark
 * @param {string} kind
 * @param {number} radius
 */
function circle({ x, y }, kind, radius) {
  return svg("circle", { class: kind, cx: x, cy: y, r: radius });
}

/** @param {Mark} mark */
function crosshair({ x, y }) {
  return svg("path", { class: "crosshair", d: `M${LEFT} ${y}h${SIDE}M${x} ${TOP}v${SIDE}` });
}
