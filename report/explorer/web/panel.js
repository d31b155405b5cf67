/** What the side panels share: asking behind the page, and finding what the pointer means. */

import { html } from "explorer/dom.js";

/** @typedef {{ x: number, y: number }} Point */

/** How far a finger may miss a mark, in the picture's own units. */
const REACH = 14;

/**
 * Runs a panel's questions, so that only the newest one is ever shown.
 * @template Answer
 * @param {(answer: Answer) => void} show
 */
export function loaderOf(show) {
  const status = html("p", { class: "panel-note", role: "status" });
  let newest = 0;

  /** Drops the question that is under way, and says something in its place. */
  function say(text = "") {
    newest += 1;
    status.textContent = text;
  }

  /**
   * @param {() => Promise<Answer>} question
   * @param {string} meanwhile
   */
  async function ask(question, meanwhile) {
    say(meanwhile);
    const turn = newest;
    const [outcome] = await Promise.allSettled([question()]);
    if (turn !== newest) {
      return;
    }
    if (outcome.status === "fulfilled") {
      say();
      show(outcome.value);
    } else {
      const again = button("Try again", () => ask(question, meanwhile));
      status.replaceChildren(outcome.reason.message, " ", again);
    }
  }

  return { status, say, ask };
}

/**
 * @param {string} text
 * @param {() => void} act
 */
export function button(text, act) {
  const made = html("button", { type: "button", class: "plain" }, text);
  made.addEventListener("click", act);
  return made;
}

/**
 * Finds the mark nearest to the pointer, if one is within reach. The first of equals wins.
 * @template {Point} Mark
 * @param {SVGElement} picture
 * @param {MouseEvent} event
 * @param {Mark[]} marks
 */
export function markUnder(picture, event, marks) {
  const toScreen = /** @type {SVGSVGElement} */ (picture).getScreenCTM();
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen?.inverse());
  let nearest = null;
  let least = REACH;
  for (const mark of marks) {
    const distance = Math.hypot(mark.x - pointer.x, mark.y - pointer.y);
    if (distance < least) {
      nearest = mark;
      least = distance;
    }
  }
  return nearest;
}
