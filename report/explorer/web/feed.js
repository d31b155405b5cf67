/** Where answers come from: a server, or the page itself if it was saved. */

/** @import { Answer, Matches, Node, NodeId, Saved, View } from "./types.d.ts" */
/** @typedef {Record<string, string | number>} Parameters */
/**
 * @typedef {object} Feed
 * @property {boolean} isLive
 * @property {boolean} canReverse Whether there are views of G*.
 * @property {(question: string, parameters?: Parameters) => Promise<any>} ask
 *   Rejects with an Error whose message is for the user.
 * @property {(id: NodeId) => Node} node Describes a node that some answer has named.
 */

const MOST_MATCHES = 12;
const STOPPED =
  "The server has stopped. Run googlematrix explore again, and open the address that it prints.";

/** @returns {Feed} */
export function openFeed() {
  const saved = document.getElementById("saved")?.textContent?.trim();
  return saved ? savedFeed(JSON.parse(saved)) : liveFeed();
}

/**
 * Makes a guard for one kind of question. It gives null in place of any answer or failure
 * that a later question has made stale.
 */
export function staleGuard() {
  /** @type {Promise<unknown>} */
  let newest;
  /**
   * @template Reply
   * @param {Promise<Reply>} pending
   * @returns {Promise<Reply | null>}
   */
  async function guard(pending) {
    newest = pending;
    await Promise.allSettled([pending]);
    return pending === newest ? pending : null;
  }
  return guard;
}

/** @returns {Feed} */
function liveFeed() {
  /** @type {Record<NodeId, Node>} */
  const described = {};

  /** @type {Feed["ask"]} */
  async function ask(question, parameters = {}) {
    const pairs = Object.entries(parameters).map(([name, value]) => [name, String(value)]);
    let response;
    /** @type {Answer & { error?: string }} */
    let answer;
    try {
      response = await fetch(`${question}?${new URLSearchParams(pairs)}`);
      answer = await response.json();
    } catch (cause) {
      throw new Error(STOPPED, { cause });
    }
    if (!response.ok) {
      throw new Error(answer.error);
    }
    Object.assign(described, answer.described);
    return answer;
  }

  return { isLive: true, canReverse: true, ask, node: (id) => described[id] };
}

/**
 * @param {Saved} saved
 * @returns {Feed}
 */
function savedFeed(saved) {
  /** @type {Record<string, (parameters: Parameters) => Answer | null>} */
  const answers = {
    about: () => saved.about,
    search: ({ text }) => savedMatches(saved, String(text)),
    view: ({ node, reversed }) => savedView(saved, String(node), Boolean(reversed)),
    plane: () => saved.plane,
    spectrum: ({ reversed }) => (reversed ? saved.reversedSpectrum : saved.spectrum),
  };

  /** @type {Feed["ask"]} */
  async function ask(question, parameters = {}) {
    const answer = answers[question]?.(parameters);
    if (!answer) {
      throw new Error("This saved page does not hold that. Run googlematrix explore to see it.");
    }
    return answer;
  }

  const canReverse = saved.reversedViews !== null;
  return { isLive: false, canReverse, ask, node: (id) => saved.described[id] };
}

/**
 * @param {Saved} saved
 * @param {string} label
 * @param {boolean} reversed
 * @returns {View}
 */
function savedView(saved, label, reversed) {
  const found = Object.entries(saved.described).find(([, node]) => node.label === label);
  // These two marks keep a right-to-left label from reordering the sentence around it.
  const name = `“\u2068${label}\u2069”`;
  if (!found) {
    throw new Error(`This page has no node called ${name}.`);
  }
  const view = (reversed ? saved.reversedViews : saved.views)?.[Number(found[0])];
  if (!view) {
    throw new Error(
      `This saved page has no map around ${name}. Run googlematrix explore to see it.`,
    );
  }
  return view;
}

/**
 * Finds the labels that hold the text: whole matches first, then beginnings, each by rank.
 * @param {Saved} saved
 * @param {string} text
 * @returns {Matches}
 */
function savedMatches(saved, text) {
  const wanted = text.trim().toLowerCase();
  const matches = Object.entries(saved.described)
    .map(([id, node]) => ({ id: Number(id), label: node.label.toLowerCase(), rank: node.rank }))
    .filter(({ label }) => label.includes(wanted));
  /** @param {{ label: string }} match */
  const fit = ({ label }) => Number(label === wanted) + Number(label.startsWith(wanted));
  matches.sort((a, b) => fit(b) - fit(a) || a.rank - b.rank);
  return { nodes: matches.slice(0, MOST_MATCHES).map(({ id }) => id) };
}
