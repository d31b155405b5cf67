/** The map: nodes, links and labels in one SVG, which glides from view to view. */

import { boardOf } from "explorer/boards.js";
import { marker } from "explorer/colours.js";
import { svg } from "explorer/dom.js";
import { drawLabels } from "explorer/labels.js";
import { linkShape, linksOf } from "explorer/links.js";
import { placeNodes } from "explorer/placing.js";

/** @import { Scheme } from "explorer/colours.js" */
/** @import { Link } from "explorer/links.js" */
/** @import { Size, Spot } from "explorer/placing.js" */
/** @import { Context, NodeId, State, View } from "./types.d.ts" */

const GLIDE = { duration: 550, easing: "cubic-bezier(0.4, 0, 0.2, 1)" };
const FADE_IN = [{ opacity: 0 }, { opacity: 0, offset: 0.65 }, { opacity: 1 }];
const DOT_RADII = { least: 4, most: 15 };
const BOARD_RADII = { least: 18, most: 28 };
const FULL_SIZE_ROOM = 75; // Nodes shrink when each has a square of fewer pixels a side than this.
const RING_GAP = 4;

export class NodeMap {
  /**
   * @param {HTMLElement} element
   * @param {Context} context
   */
  constructor(element, context) {
    this.element = element;
    this.context = context;
    this.linkLayer = svg("g", { class: "links", "aria-hidden": "true" });
    this.nodeLayer = svg("g", { class: "nodes" });
    this.labelLayer = svg("g", { class: "labels", "aria-hidden": "true" });
    const layers = [this.linkLayer, this.nodeLayer, this.labelLayer];
    this.picture = svg("svg", { role: "group", "aria-label": "Nodes on the map" }, ...layers);
    /** @type {Map<NodeId, Spot>} The centre is first. */
    this.spots = new Map();
    /** @type {Map<NodeId, SVGGElement>} */
    this.nodeShapes = new Map();
    /** @type {Map<Link, SVGGElement>} */
    this.linkShapes = new Map();
    element.append(this.picture);
  }

  /**
   * @param {View} view
   * @param {Scheme} scheme
   * @param {{ glide: boolean }} options
   */
  draw(view, scheme, { glide }) {
    const size = { width: this.element.clientWidth, height: this.element.clientHeight };
    const before = this.spots;
    this.picture.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
    this.spots = placeNodes(view, this.radii(view, size), size, before);
    this.drawNodes(view.nodes[0]);
    this.paint(scheme);
    this.drawLinks(view);
    drawLabels(this.labelLayer, this.wantedLabels(view), this.spots, size);
    this.lightLinks(view.nodes[0]);
    if (glide) {
      this.glideFrom(before);
    }
  }

  /**
   * Slides shared nodes from their last places. All else appears as they arrive.
   * @param {Map<NodeId, Spot>} before
   */
  glideFrom(before) {
    if (before.size === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      return;
    }
    for (const [id, shape] of this.nodeShapes) {
      const from = before.get(id);
      const path = from && [from, this.spot(id)];
      const frames = path?.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` }));
      shape.animate(frames ?? FADE_IN, GLIDE);
    }
    for (const layer of [this.linkLayer, this.labelLayer]) {
      layer.animate(FADE_IN, GLIDE.duration);
    }
  }

  /** @param {Scheme} scheme */
  paint(scheme) {
    for (const [id, shape] of this.nodeShapes) {
      const node = this.context.node(id);
      const { radius } = this.spot(id);
      const look = scheme.lookOf(node);
      if (this.context.about.boards) {
        const frame = scheme.attribute ? [square(radius + 1, { fill: look.colour })] : [];
        const ring = square(radius + RING_GAP, { class: "ring" });
        shape.replaceChildren(ring, ...frame, boardOf(node.label, 2 * radius - 3));
      } else {
        const ring = svg("circle", { class: "ring", r: radius + RING_GAP });
        shape.replaceChildren(ring, marker(look, radius));
      }
    }
  }

  /** @param {State} state */
  mark({ selected, highlighted }) {
    for (const [id, shape] of this.nodeShapes) {
      shape.setAttribute("aria-pressed", String(selected.includes(id)));
      shape.classList.toggle("lit", highlighted.includes(id));
    }
  }

  /**
   * Brings one node's links forward.
   * @param {NodeId} id
   */
  lightLinks(id) {
    for (const [link, shape] of this.linkShapes) {
      shape.classList.toggle("near", link.source === id || link.target === id);
    }
  }

  /** @param {NodeId} id */
  spot(id) {
    return /** @type {Spot} */ (this.spots.get(id));
  }

  /**
   * A node's area grows with its PageRank.
   * @param {View} view
   * @param {Size} size
   */
  radii(view, { width, height }) {
    const { least, most } = this.context.about.boards ? BOARD_RADII : DOT_RADII;
    const scores = view.nodes.map((id) => this.context.node(id).pagerank);
    const highest = Math.max(...scores);
    const shrink = Math.min(1, Math.sqrt((width * height) / scores.length) / FULL_SIZE_ROOM);
    return scores.map((score) => shrink * Math.max(least, most * Math.sqrt(score / highest)));
  }

  /**
   * Keeps the elements of shared nodes, so that the keyboard's focus stays where it is.
   * @param {NodeId} centre
   */
  drawNodes(centre) {
    for (const [id, shape] of this.nodeShapes) {
      if (!this.spots.has(id)) {
        shape.remove();
        this.nodeShapes.delete(id);
      }
    }
    for (const [id, { x, y }] of this.spots) {
      const shape = this.nodeShapes.get(id) ?? this.addNode(id);
      shape.setAttribute("transform", `translate(${x} ${y})`);
      shape.setAttribute("tabindex", id === centre ? "0" : "-1");
      shape.classList.toggle("centre", id === centre);
    }
  }

  /** @param {NodeId} id */
  addNode(id) {
    const { label } = this.context.node(id);
    const shape = svg("g", { class: "node", role: "button", "aria-label": label, "data-id": id });
    this.nodeShapes.set(id, shape);
    this.nodeLayer.append(shape);
    return shape;
  }

  /** @param {View} view */
  drawLinks(view) {
    this.linkShapes.clear();
    for (const link of linksOf(view)) {
      this.linkShapes.set(link, linkShape(link, this.spot(link.source), this.spot(link.target)));
    }
    this.linkLayer.replaceChildren(...this.linkShapes.values());
  }

  /**
   * The centre, and then the rest by rank. Boards speak for themselves.
   * @param {View} view
   * @returns {[NodeId, string][]}
   */
  wantedLabels({ nodes: [centre, ...others] }) {
    const { about, node } = this.context;
    const named = about.boards ? [] : others.sort((a, b) => node(a).rank - node(b).rank);
    return [centre, ...named].map((id) => [id, node(id).label]);
  }
}

/**
 * @param {number} half Half of the side.
 * @param {Record<string, string>} attributes
 */
function square(half, attributes) {
  return svg("rect", {
    x: -half,
    y: -half,
    width: 2 * half,
    height: 2 * half,
    rx: 3,
    ...attributes,
  });
}
