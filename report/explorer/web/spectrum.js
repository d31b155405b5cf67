/** The spectrum in the complex plane. Choosing an eigenvalue shows the nodes that carry it. */

import { html, number, svg } from "explorer/dom.js";
import { loaderOf, markUnder } from "explorer/panel.js";

/** @import { Panel, Spectrum } from "./types.d.ts" */
/** @typedef {Spectrum["values"][number]} Eigenvalue */

/** The radius of the unit circle, in the picture's own units. */
const UNIT = 120;
const NONE = -1;

/** @type {Panel} */
export function spectrumPanel(element, context) {
  const heading = html("h2", {}, "The spectrum");
  const disc = svg("circle", { class: "uncomputed", r: 0 });
  const dots = svg("g");
  const ring = svg("g");
  const picture = svg(
    "svg",
    {
      class: "chart spectrum",
      viewBox: "-150 -140 300 280",
      role: "img",
      "aria-label": "The eigenvalues in the complex plane. The list below holds them too.",
    },
    disc,
    axes(),
    dots,
    ring,
  );
  const chooser = html("select", { "aria-label": "Eigenvalue", hidden: "" });
  const carriers = html("ol", { class: "carriers", "aria-label": "The nodes that carry it" });
  const loader = loaderOf(draw);
  element.append(heading, picture, loader.status, chooser, carriers);

  /** @type {(Eigenvalue & { x: number, y: number })[]} */
  let marks = [];
  /** @type {boolean | null} */
  let askedReversed = null;
  let listedLooks = "";

  /** @param {Spectrum} spectrum */
  function draw({ values, floor, message }) {
    marks = values.map((value) => ({ ...value, x: UNIT * value.real, y: -UNIT * value.imag }));
    disc.setAttribute("r", String(UNIT * floor));
    dots.replaceChildren(
      ...marks.map(({ x, y }) => svg("circle", { class: "eigenvalue", cx: x, cy: y, r: 2.5 })),
    );
    chooser.replaceChildren(
      html("option", { value: NONE }, "Choose an eigenvalue…"),
      ...values.map((value, place) => html("option", { value: place }, written(value))),
    );
    chooser.hidden = values.length === 0;
    const shaded = floor > 0 ? `The shaded disc, |λ| < ${number(floor)}, was not computed.` : "";
    loader.say(`${shaded} ${message}`.trim());
  }

  /** @param {number} place */
  function choose(place) {
    const mark = marks[place];
    const carrying = mark?.carriers ?? [];
    chooser.value = String(place);
    ring.replaceChildren();
    if (mark) {
      ring.append(svg("circle", { class: "ring-lit", cx: mark.x, cy: mark.y, r: 6 }));
    }
    context.highlight(carrying.map(([id]) => id));
  }

  /** Redraws the list only if it would differ, so that the keyboard's focus stays in it. */
  function listCarriers() {
    const carrying = marks[Number(chooser.value)]?.carriers ?? [];
    const looks = String(carrying.map(([id, share]) => [id, share, context.colour(id)]));
    if (looks !== listedLooks) {
      listedLooks = looks;
      const items = carrying.map(([id, share]) =>
        html("li", {}, context.nodeButton(id), html("span", { class: "amount" }, number(share))),
      );
      carriers.replaceChildren(...items);
    }
  }

  /** @param {boolean} reversed */
  function load(reversed) {
    heading.textContent = reversed ? "The spectrum, against the links" : "The spectrum";
    if (ring.hasChildNodes()) {
      // The page is still telling the panels of a change, so this one waits its turn.
      queueMicrotask(() => choose(NONE));
    }
    draw({ values: [], floor: 0, message: "" });
    const question = () => context.ask("spectrum", { reversed: reversed ? 1 : 0 });
    loader.ask(question, "Computing the eigenvalues…");
  }

  chooser.addEventListener("change", () => choose(Number(chooser.value)));
  picture.addEventListener("pointermove", (event) => {
    picture.classList.toggle("pointing", markUnder(picture, event, marks) !== null);
  });
  picture.addEventListener("click", (event) => {
    const mark = markUnder(picture, event, marks);
    choose(mark ? marks.indexOf(mark) : NONE);
  });

  return ({ view, settings }) => {
    // The first map goes first.
    if (view && settings.reversed !== askedReversed) {
      askedReversed = settings.reversed;
      load(settings.reversed);
    }
    listCarriers();
  };
}

function axes() {
  return svg(
    "g",
    {},
    svg("circle", { class: "rule", r: UNIT }),
    svg("path", { class: "rule dashed", d: `M${-UNIT} 0H${UNIT}M0 ${-UNIT}V${UNIT}` }),
    svg("text", { x: UNIT + 14, y: 4 }, "1"),
    svg("text", { x: -UNIT - 16, y: 4 }, "−1"),
    svg("text", { x: 0, y: -UNIT - 7 }, "i"),
    svg("text", { x: 0, y: UNIT + 15 }, "−i"),
  );
}

/** @param {Eigenvalue} value */
function written({ real, imag }) {
  // Four decimals tell apart the eigenvalues that crowd near 1.
  const realPart = `λ = ${real.toFixed(4).replace("-", "−")}`;
  const size = Math.abs(imag).toFixed(4);
  return Number(size) === 0 ? realPart : `${realPart} ${imag < 0 ? "−" : "+"} ${size}i`;
}
