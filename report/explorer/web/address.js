/** The page's state lives in its address, so that back, forward and a pasted link all work. */

/** @import { Settings } from "./types.d.ts" */
/** @typedef {Settings & { node: string, colour: string }} Address */

/**
 * @param {Address} defaults These fill in what the address leaves out.
 * @returns {Address}
 */
export function readAddress(defaults) {
  const given = new URLSearchParams(location.hash.slice(1));
  /** @param {"k" | "count"} name */
  const numeric = (name) => {
    const value = Number.parseFloat(given.get(name) ?? "");
    return Number.isFinite(value) ? value : defaults[name];
  };
  return {
    node: given.get("node") ?? defaults.node,
    k: numeric("k"),
    reversed: given.has("reversed") ? given.get("reversed") === "1" : defaults.reversed,
    count: numeric("count"),
    colour: given.get("colour") ?? defaults.colour,
  };
}

/** @param {Address} address */
export function fragmentOf({ node, k, reversed, count, colour }) {
  const values = {
    node,
    k: String(k),
    reversed: reversed ? "1" : "0",
    count: String(count),
    colour,
  };
  return `#${new URLSearchParams(values)}`;
}
