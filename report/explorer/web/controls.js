/** The menus above the map. A saved page gets only those that work without a server. */

import { html } from "explorer/dom.js";

/** @import { Address } from "explorer/address.js" */
/** @import { Feed } from "explorer/feed.js" */
/** @import { About } from "./types.d.ts" */

const WALK_LENGTHS = [1, 2, 3, 4, 6, 8, 12, 16, 32];
const NODE_COUNTS = [15, 30, 60, 100, 150, 200, 300];

/**
 * @param {HTMLElement} element
 * @param {Feed} feed
 * @param {About} about
 * @param {(change: Partial<Address>) => void} go
 * @returns {(address: Address) => void} Sets the menus to an address.
 */
export function addControls(element, feed, about, go) {
  /** @type {Map<keyof Address, HTMLSelectElement>} */
  const menus = new Map();

  /**
   * @param {keyof Address} name
   * @param {string} title
   * @param {HTMLOptionElement[]} options
   * @param {(value: string) => string | number | boolean} parse
   */
  function addMenu(name, title, options, parse) {
    const menu = html("select", { name }, ...options);
    menu.addEventListener("change", () => go({ [name]: parse(menu.value) }));
    menus.set(name, menu);
    element.append(html("label", {}, title, menu));
  }

  if (feed.isLive) {
    const most = Math.min(about.mostNodes, about.nodeCount);
    const counts = [...NODE_COUNTS.filter((count) => count < most), most];
    addMenu("k", "Walk length k", WALK_LENGTHS.map(numberOption), Number);
    addMenu("count", "Nodes", counts.map(numberOption), Number);
  }
  if (feed.canReverse) {
    const directions = [new Option("G, along links", "false"), new Option("G*, against", "true")];
    addMenu("reversed", "Direction", directions, (value) => value === "true");
  }
  const names = about.attributes.filter(({ kind }) => kind !== "text").map(({ name }) => name);
  if (names.length > 0) {
    const options = [new Option("none", ""), ...names.map((name) => new Option(name, name))];
    addMenu("colour", "Colour", options, String);
  }

  return (address) => {
    for (const [name, menu] of menus) {
      choose(menu, address[name]);
    }
  };
}

/** @param {number} value */
function numberOption(value) {
  return new Option(String(value));
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string | number | boolean} value
 */
function choose(menu, value) {
  const options = [...menu.options];
  // A pasted address may hold a number that the menu does not offer.
  if (typeof value === "number" && !options.some((option) => Number(option.value) === value)) {
    menu.add(
      numberOption(value),
      options.find((option) => Number(option.value) > value),
    );
  }
  menu.value = String(value);
}
