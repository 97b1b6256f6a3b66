// Grids as the page writes them, in the address and in the editor, and what any grid must be.

/* global place, plural -- words.js */
/* global forward -- rules.js */
/* exported EXAMPLES, LONGEST_SIDE, checkSide, gridOf, literalOf, pack, parseCell, randomGrid,
   refuse, unpack */

const LONGEST_SIDE = 40;

/** Each is written as the address holds it. Both wrong methods fail on the first.
 * @type {Record<string, string>} */
const EXAMPLES = {
  "A small dungeon":
    "-2,-4,-1,3,6,-8_-9,4,-7,-7,-2,-3_7,-6,1,5,-3,-4_2,-1,-1,5,-3,5_5,7,-7,-7,-3,-6_-2,7,-5,-8,-1,-7",
  "The classic": "-2,-3,3_-5,-10,1_10,30,-5",
  "A potion too late": "0,-9,50_-1,-1,-1",
};

/** @type {(grid: Grid) => string} */
const pack = (grid) => grid.join("_");

/** @type {(packed: string) => Grid} */
const unpack = (packed) => gridOf(packed.split("_").map((row) => row.split(",")));

/** In brackets, no row can be taken for a size or a header. @type {(grid: Grid) => string} */
const literalOf = (grid) => `[${grid.map((cells) => `[${cells.join(", ")}]`).join(",\n ")}]`;

/** @param {string} why @returns {never} */
function refuse(why) {
  throw new Error(why);
}

/** Reads a cell. A leading zero may be octal, and “1.000” a thousand, so both are refused.
 * @type {(text: string, at: Cell) => number} */
function parseCell(text, at) {
  const plain = text.trim().replace(/[−–]/, "-");
  const cell = Number(plain) | 0;
  if (/^[+-]?(0|[1-9]\d*)(\.0?0?)?$/.test(plain) && cell === Number(plain)) return cell;
  if (!plain) refuse(`The cell at ${place(at)} is empty.`);
  refuse(
    `At ${place(at)}, “${plain.slice(0, 20)}” is not a plain whole number from −2147483648 to 2147483647.`,
  );
}

/** Reads the fields of each row as cells. @type {(rows: string[][]) => Grid} */
function gridOf(rows) {
  const cols = rows[0].length;
  const grid = rows.map((fields, row) => {
    const cells = fields.map((field, col) => parseCell(field, { row, col }));
    if (cells.length === cols) return cells;
    refuse(`Row ${row + 1} has ${plural(cells.length, "cell")}, but row 1 has ${cols}.`);
  });
  checkSide(grid.length);
  checkSide(cols);
  return grid;
}

/** @type {(side: number) => number} */
function checkSide(side) {
  if (Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE) return side;
  refuse(`Each side of the grid must have from 1 to ${LONGEST_SIDE} cells.`);
}

/** Mostly damage. @type {(rows: number, cols: number) => Grid} */
const randomGrid = (rows, cols) =>
  forward(rows).map(() => forward(cols).map(() => Math.floor(Math.random() * 15) - 9));
