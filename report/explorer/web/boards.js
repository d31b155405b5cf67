/** Go plaquettes as little boards. docs/go.md explains their labels, such as ".X./.*O/~~~". */

import { svg } from "explorer/dom.js";

const OFF_BOARD = "~";
const DIRECTIONS = /** @type {const} */ ([
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
]);

/**
 * Draws a plaquette about the origin. The mover is Black, and a red dot marks a stone in atari.
 * @param {string} label
 * @param {number} size The board's width and height.
 */
export function boardOf(label, size) {
  const rows = label.split("/");
  const step = size / rows.length;
  // Rows may differ in length, and each is centred on the move's column.
  const points = rows.flatMap((letters, row) =>
    [...letters].map((letter, column) => ({
      letter,
      x: column - (letters.length - 1) / 2,
      y: row - (rows.length - 1) / 2,
    })),
  );
  const onBoard = points.filter(({ letter }) => letter !== OFF_BOARD);
  const beyond = new Set(
    points.filter(({ letter }) => letter === OFF_BOARD).map(({ x, y }) => `${x},${y}`),
  );
  const wood = onBoard.map(({ x, y }) => `M${x - 0.5} ${y - 0.5}h1v1h-1z`);
  // A line stops at the edge of the board.
  const lines = onBoard.flatMap(({ x, y }) =>
    DIRECTIONS.filter(([right, down]) => !beyond.has(`${x + right},${y + down}`)).map(
      ([right, down]) => `M${x} ${y}l${right / 2} ${down / 2}`,
    ),
  );
  const drawing = svg(
    "g",
    { transform: `scale(${step})` },
    svg("path", { class: "go-wood", d: wood.join("") }),
    svg("path", { class: "go-lines", d: lines.join("") }),
    ...onBoard.flatMap(pieces),
  );
  return svg("g", { class: "go-board" }, drawing);
}

/** @param {{ letter: string, x: number, y: number }} point */
function pieces({ letter, x, y }) {
  if (letter === "*") {
    const cross = `M${x - 0.25} ${y - 0.25}l0.5 0.5m0 -0.5l-0.5 0.5`;
    return [svg("path", { class: "go-move", d: cross })];
  }
  if (!"XxOo".includes(letter)) {
    return [];
  }
  const colour = "Xx".includes(letter) ? "go-black" : "go-white";
  const stone = svg("circle", { class: colour, cx: x, cy: y, r: 0.44 });
  const isInAtari = "xo".includes(letter);
  return isInAtari ? [stone, svg("circle", { class: "go-atari", cx: x, cy: y, r: 0.17 })] : [stone];
}
