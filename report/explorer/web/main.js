/** Starts the explorer, and keeps its parts in step with the address. */

import { fragmentOf, readAddress } from "explorer/address.js";
import { schemeOf } from "explorer/colours.js";
import { addControls } from "explorer/controls.js";
import { detailsPanel } from "explorer/details.js";
import { byId } from "explorer/dom.js";
import { saveButtons } from "explorer/downloads.js";
import { openFeed, staleGuard } from "explorer/feed.js";
import { caption, legend } from "explorer/legend.js";
import { NodeMap } from "explorer/map.js";
import { nodeButton } from "explorer/names.js";
import { planePanel } from "explorer/plane.js";
import { listenToMap } from "explorer/pointing.js";
import { reducedPanel } from "explorer/reduced.js";
import { startSearch } from "explorer/search.js";
import { spectrumPanel } from "explorer/spectrum.js";

/** @import { Address } from "explorer/address.js" */
/** @import { Feed } from "explorer/feed.js" */
/** @import { NamingContext } from "explorer/names.js" */
/** @import { About, NodeId, State, View } from "./types.d.ts" */

class Explorer {
  /**
   * @param {Feed} feed
   * @param {About} about
   */
  constructor(feed, about) {
    this.feed = feed;
    this.about = about;
    this.newest = staleGuard();
    /** @type {Address} */
    this.home = {
      ...about.settings,
      node: feed.node(about.start).label,
      colour: about.colourBy ?? "",
    };
    /** The address of the map on the screen. */
    this.shown = this.home;
    /** The address last asked for, unless it failed. */
    this.wanted = this.home;
    this.scheme = schemeOf(about, this.home.colour);
    /** @type {State} */
    this.state = { view: null, settings: about.settings, selected: [], highlighted: [] };

    /** @param {NodeId} id */
    const toggle = (id) => this.toggle(id);
    /** @type {NamingContext} */
    this.context = {
      about,
      isLive: feed.isLive,
      ask: feed.ask,
      node: feed.node,
      look: (id) => this.scheme.lookOf(feed.node(id)),
      colour: (id) => this.context.look(id).colour,
      nodeButton: (id) => nodeButton(id, this.context, toggle),
      moveTo: (id) => this.go({ node: feed.node(id).label }),
      select: (selected) => this.update({ selected }),
      highlight: (highlighted) => this.update({ highlighted }),
    };
    this.map = new NodeMap(byId("map"), this.context);
    this.hideTip = listenToMap(this.map, this.context, toggle);
    this.setControls = addControls(byId("controls"), feed, about, (change) => this.go(change));
    this.panels = [detailsPanel(byId("details"), this.context, toggle)];
  }

  async start() {
    const { nodeCount, linkCount, note } = this.about;
    byId("size").textContent = `${counted(nodeCount, "node")}, ${counted(linkCount, "link")}`;
    byId("note").textContent = note;
    byId("saving").append(...saveButtons(this.map.picture, this.context, this.state));
    startSearch(this.feed, this.context);
    addEventListener("hashchange", () => this.follow());
    new ResizeObserver(() => this.drawMap({ glide: false })).observe(this.map.element);
    await this.follow();

    // The slower panels start only now, so that they do not hold up the first map.
    this.panels.push(
      planePanel(byId("plane"), this.context),
      spectrumPanel(byId("spectrum"), this.context),
      reducedPanel(byId("reduced"), this.context),
    );
    this.update({});
  }

  /** @param {Partial<Address>} change */
  go(change) {
    const fragment = fragmentOf({ ...this.wanted, ...change });
    if (fragment === location.hash) {
      this.follow();
    } else {
      location.hash = fragment;
    }
  }

  /** Shows what the address names. If that fails, it says why and keeps a map on the screen. */
  async follow() {
    const address = readAddress(this.home);
    if (!this.feed.isLive) {
      address.k = this.home.k;
      address.count = this.home.count;
      address.reversed = this.feed.canReverse ? address.reversed : this.home.reversed;
    }
    byId("problem").textContent = "";
    try {
      await this.load(address);
    } catch (error) {
      complain(error);
      this.wanted = this.shown;
      this.setControls(this.shown);
      this.map.element.setAttribute("aria-busy", "false");
      if (!this.state.view) {
        await this.load(this.home).catch(complain);
      }
    }
  }

  /** @param {Address} address */
  async load(address) {
    const { node, k, reversed, count } = address;
    const isSameMap =
      fragmentOf({ ...address, colour: this.shown.colour }) === fragmentOf(this.shown);
    const known = isSameMap ? this.state.view : null;
    this.wanted = address;
    this.map.element.setAttribute("aria-busy", "true");
    /** @type {View | null} */
    const view = await this.newest(
      known
        ? Promise.resolve(known)
        : this.feed.ask("view", { node, k, reversed: +reversed, count }),
    );
    if (view) {
      this.show(view, address);
    }
  }

  /**
   * @param {View} view
   * @param {Address} address
   */
  show(view, address) {
    const { k, reversed, count } = address;
    const isNew = view !== this.state.view;
    this.scheme = schemeOf(this.about, address.colour);
    this.shown = { ...address, colour: this.scheme.attribute?.name ?? "" };
    this.state.view = view;
    if (isNew) {
      this.drawMap({ glide: true });
    } else {
      this.map.paint(this.scheme);
    }
    document.title = `${address.node} · ${this.about.title}`;
    byId("message").textContent = view.message;
    byId("legend").replaceChildren(...legend(view, this.scheme, this.context));
    byId("caption").textContent = caption(view, address);
    this.map.element.setAttribute("aria-busy", "false");
    this.setControls(this.shown);
    this.update({ settings: { k, reversed, count } });
  }

  /** @param {{ glide: boolean }} options */
  drawMap(options) {
    if (this.state.view) {
      this.map.draw(this.state.view, this.scheme, options);
      this.hideTip();
    }
  }

  /** @param {NodeId} id */
  toggle(id) {
    const { selected } = this.state;
    const others = selected.filter((other) => other !== id);
    this.update({ selected: selected.includes(id) ? others : [...others, id] });
  }

  /** @param {Partial<State>} change */
  update(change) {
    Object.assign(this.state, change);
    this.map.mark(this.state);
    for (const panel of this.panels) {
      panel({ ...this.state });
    }
  }
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} error */
function complain(error) {
  byId("problem").textContent = /** @type {Error} */ (error).message;
}

const feed = openFeed();
feed.ask("about").then((about) => new Explorer(feed, about).start(), complain);
