/** The box that finds a node as the user types. */

import { byId, html } from "explorer/dom.js";
import { staleGuard } from "explorer/feed.js";
import { nodeName } from "explorer/names.js";

/** @import { Feed } from "explorer/feed.js" */
/** @import { NamingContext } from "explorer/names.js" */
/** @import { Matches, NodeId } from "./types.d.ts" */

/**
 * @param {Feed} feed
 * @param {NamingContext} context
 */
export function startSearch(feed, context) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const list = byId("matches");
  const newest = staleGuard();
  /** @type {NodeId[]} */
  let matches = [];
  let active = 0;
  let searching = Promise.resolve();

  async function search() {
    try {
      /** @type {Matches | null} */
      const answer = await newest(feed.ask("search", { text: input.value }));
      if (answer) {
        open(answer.nodes, "No node has such a name.");
      }
    } catch (error) {
      open([], /** @type {Error} */ (error).message);
    }
  }

  /**
   * @param {NodeId[]} ids
   * @param {string} whyEmpty
   */
  function open(ids, whyEmpty) {
    matches = ids;
    list.replaceChildren(...ids.map(option));
    if (ids.length === 0) {
      list.append(
        html(
          "li",
          { class: "match", role: "option", "aria-disabled": "true", id: "match-0" },
          whyEmpty,
        ),
      );
    }
    list.hidden = false;
    input.setAttribute("aria-expanded", "true");
    activate(0);
  }

  function close() {
    newest(Promise.resolve()); // An answer still on its way must not open the list again.
    matches = [];
    list.hidden = true;
    input.setAttribute("aria-expanded", "false");
    input.removeAttribute("aria-activedescendant");
  }

  /**
   * @param {NodeId} id
   * @param {number} place
   */
  function option(id, place) {
    const rank = html("small", {}, `K = ${context.node(id).rank}`);
    const item = html(
      "li",
      { class: "match", role: "option", id: `match-${place}` },
      nodeName(id, context),
      rank,
    );
    item.addEventListener("click", () => pick(id));
    return item;
  }

  /** @param {number} place */
  function activate(place) {
    active = place;
    for (const [other, item] of [...list.children].entries()) {
      item.setAttribute("aria-selected", String(other === place));
    }
    input.setAttribute("aria-activedescendant", `match-${place}`);
    list.children[place].scrollIntoView({ block: "nearest" });
  }

  /** @param {NodeId} id */
  function pick(id) {
    input.value = "";
    close();
    context.moveTo(id);
  }

  /** @param {KeyboardEvent} event */
  async function onKey(event) {
    if (event.key === "Escape") {
      close();
    } else if (event.key === "Enter" && !event.isComposing) {
      await searching; // A quick typist presses Enter before the matches arrive.
      if (matches.length > 0) {
        pick(matches[active]);
      }
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      const step = event.key === "ArrowDown" ? 1 : -1;
      if (matches.length > 0) {
        activate((active + step + matches.length) % matches.length);
      } else {
        searching = search();
      }
    }
  }

  input.addEventListener("input", () => {
    searching = search();
  });
  input.addEventListener("keydown", onKey);
  input.addEventListener("blur", close);
  // Pressing on the list would take the focus, and so close it before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== input) {
      event.preventDefault();
      input.focus();
    }
  });
}
