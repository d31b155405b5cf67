/** Saving a picture as SVG, and a table as CSV. */

import { html, svg } from "explorer/dom.js";

/** The styles that an element takes from its parent, unless it has its own. */
const INHERITED = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
  "direction",
  "visibility",
  "marker-start",
  "marker-end",
];
/** The other styles, each with the value that need not be written. */
const OWN = { opacity: "1", display: "inline", "unicode-bidi": "normal", "vector-effect": "none" };
/** What only the page has a use for. */
const DROPPED = ["style", "tabindex"];
/** XML allows no other characters, though a label may hold them. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

// These two follow `guard_formulas` in core/graphs/labels.py.
const FORMULA = /^'*[-=+@\t\r]/;
const SIGNED_NUMBER = /^[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$/;
/** Without it, Excel does not take a file for UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";
/** How long the browser gets to start a download, in milliseconds. */
const DOWNLOAD_TIME = 60_000;

/**
 * Saves a picture that looks the same without the page's style sheets.
 * @param {SVGElement} picture
 * @param {string} name
 */
export function saveSvg(picture, name) {
  // Whatever still glides is saved where it will come to rest.
  for (const animation of picture.getAnimations({ subtree: true })) {
    animation.finish();
  }
  const copy = /** @type {SVGElement} */ (picture.cloneNode(true));
  copyStyles(picture, copy, null);
  const { width, height } = picture.getBoundingClientRect();
  copy.setAttribute("width", String(Math.round(width)));
  copy.setAttribute("height", String(Math.round(height)));
  const { x, y } = /** @type {SVGSVGElement} */ (picture).viewBox.baseVal ?? { x: 0, y: 0 };
  copy.prepend(svg("rect", { x, y, width: "100%", height: "100%", fill: paperBehind(picture) }));
  const text = new XMLSerializer().serializeToString(copy).replace(NOT_XML, "\ufffd");
  download(text, "image/svg+xml", name, ".svg");
}

/**
 * Saves a table. Text is quoted, and gets an apostrophe if a spreadsheet would run it.
 * @param {(string | number | null)[][]} rows The header is first.
 * @param {string} name
 */
export function saveCsv(rows, name) {
  const lines = rows.map((row) => `${row.map(cellOf).join(",")}\n`);
  download(BYTE_ORDER_MARK + lines.join(""), "text/csv", name, ".csv");
}

/** @param {string | number | null} value */
function cellOf(value) {
  if (typeof value !== "string") {
    return String(value ?? "");
  }
  const guard = FORMULA.test(value) && !SIGNED_NUMBER.test(value) ? "'" : "";
  return `"${guard}${value.replaceAll('"', '""')}"`;
}

/**
 * Writes computed styles as attributes, which every drawing program reads.
 * @param {Element} original
 * @param {Element} copy
 * @param {CSSStyleDeclaration | null} parentStyle
 */
function copyStyles(original, copy, parentStyle) {
  const style = getComputedStyle(original);
  for (const name of [...DROPPED, ...INHERITED, ...Object.keys(OWN)]) {
    copy.removeAttribute(name);
  }
  for (const name of INHERITED) {
    if (style.getPropertyValue(name) !== parentStyle?.getPropertyValue(name)) {
      copy.setAttribute(name, style.getPropertyValue(name));
    }
  }
  for (const [name, usual] of Object.entries(OWN)) {
    if (style.getPropertyValue(name) !== usual) {
      copy.setAttribute(name, style.getPropertyValue(name));
    }
  }
  if (style.transform.startsWith("matrix(")) {
    copy.setAttribute("transform", style.transform);
  }
  [...original.children].forEach((child, place) => {
    copyStyles(child, /** @type {Element} */ (copy.children[place]), style);
  });
}

/**
 * The colour that shows through an element.
 * @param {Element | null} element
 * @returns {string}
 */
function paperBehind(element) {
  if (element === null) {
    return "white";
  }
  const colour = getComputedStyle(element).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? paperBehind(element.parentElement) : colour;
}

/**
 * @param {string} text
 * @param {string} type
 * @param {string} name
 * @param {string} suffix It is added to a name that lacks it.
 */
function download(text, type, name, suffix) {
  const address = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href: address, download: name.endsWith(suffix) ? name : name + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_TIME);
}
