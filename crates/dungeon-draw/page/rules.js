// The game, and the parts from which the algorithms are built. Every number here is exact: a route
// of 79 cells of 32 bits stays far below 2^53.

/* global minus, spelled -- words.js */
/* exported Dungeon, Knight, WALL, backward, batches, best, bit, blockOf, call, cellsOf,
   cheapestFirst, diagonals, exitRow, forward, health, inStep, inside, isOnCut, isOnGrid, neighbours,
   note, pieces, richerThanAllBefore, startWith, walled, walls, way */

/** @typedef {number[][]} Grid */
/** @typedef {{ row: number, col: number }} Cell */

/** A rectangle, from its first cell up to but not including `bottom` and `end`.
 * @typedef {Cell & { bottom: number, end: number }} Box */

/**
 * Something that an algorithm holds about a cell. It knows its place, so the board can draw
 * whatever an algorithm holds without knowing the algorithm.
 * @typedef {object} Note
 * @property {"edge" | "need" | "health" | "bit" | "call" | "via" | "way"} kind An edge lies outside
 * the grid.
 * @property {number} row
 * @property {number} col
 * @property {number} value
 * @property {string} text
 * @property {number} cell The value of the cell,
 * @property {Note[]} inputs the notes from which it was worked out, and
 * @property {number} chosen the best of their values.
 * @property {number} heldAt The last step at which it was seen to be held.
 */

/** A way from the first cell. Its value is the health that it takes to start.
 * @typedef {Note & { sum: number }} Way */

/** @type {(end: number, start?: number) => number[]} */
const forward = (end, start = 0) =>
  Array.from({ length: end - start }, (_, index) => start + index);

/** @type {(end: number, start?: number) => number[]} */
const backward = (end, start = 0) => forward(end, start).reverse();

/** @type {(kind: Note["kind"], row: number, col: number, value: number, text?: string) => Note} */
const note = (kind, row, col, value, text = String(value)) => ({
  kind,
  row,
  col,
  value,
  text,
  cell: 0,
  inputs: [],
  chosen: 0,
  heldAt: -1,
});

/** @type {(row: number, col: number, sum: number, start: number) => Way} */
const way = (row, col, sum, start) => ({
  ...note("way", row, col, start, `${minus(sum)}/${start}`),
  sum,
});

/** @type {(row: number, col: number, value: number) => Note} */
const health = (row, col, value) =>
  note("health", row, col, Math.max(0, value), value > 0 ? String(value) : "✕");

const WALL = note("edge", -1, -1, Infinity, "∞");

/** @type {(note: Note) => boolean} */
const isOnGrid = (note) => note.kind !== "edge";

/** The way into the first cell. @type {(value: number) => Way} */
const startWith = (value) => ({ ...note("edge", -1, 0, value), sum: 0 });

/** @type {(row: number, col: number) => Note} */
const call = (row, col) => note("call", row, col, 0, "?");

/** @type {(count: number) => Note[]} */
const walls = (count) => Array(count).fill(WALL);

/** The needs under a block: walls, and the way out under its last cell. One more wall stands on the
 * right.
 * @type {(exit: Note) => Note[]} */
const exitRow = (exit) => [...walls(exit.col), exit, WALL];

/** An empty table of needs, with walls below it and to its right.
 * @type {(exit: Note) => Note[][]} */
const walled = (exit) => [
  ...forward(exit.row).map(() => [...Array(exit.col + 1), WALL]),
  exitRow(exit),
];

/** The move towards the lower need, and right on a tie, as in every real strategy.
 * @type {(below: Note, right: Note) => string} */
const best = (below, right) => (below.value < right.value ? "D" : "R");

/** The needs below a cell and to its right. @type {(needs: Note[][], cell: Cell) => Note[]} */
const neighbours = (needs, { row, col }) => [needs[row + 1][col], needs[row][col + 1]];

/** @type {(row: number, col: number, move: string) => Note} */
const bit = (row, col, move) => note("bit", row, col, Number(move === "D"), spelled(move));

/** @type {(a: Way, b: Way) => number} */
const cheapestFirst = (a, b) => a.value - b.value || b.sum - a.sum;

/** @type {(way: Way, index: number, ways: Way[]) => boolean} */
const richerThanAllBefore = (way, index, ways) =>
  ways.slice(0, index).every(({ sum }) => way.sum > sum);

/** Cuts each side into `k` pieces, as evenly as it can. The tiles come row by row.
 * @type {(rows: number, cols: number, k: number) => Box[]} */
function pieces(rows, cols, k) {
  /** @param {number} side */
  function spans(side) {
    const count = Math.min(k, side);
    const cuts = forward(count + 1).map((index) => Math.floor((index * side) / count));
    return forward(count).map((index) => cuts.slice(index));
  }
  return spans(rows).flatMap(([row, bottom]) =>
    spans(cols).map(([col, end]) => ({ row, col, bottom, end })),
  );
}

/** Whether a cell lies just below or just right of a line between tiles.
 * @type {(tiles: Box[], row: number, col: number) => boolean} */
const isOnCut = (tiles, row, col) =>
  tiles.some((tile) => (row > 0 && row === tile.row) || (col > 0 && col === tile.col));

/** The block from a cell to just above a goal. @type {(first: Cell, goal: Cell) => Box} */
const blockOf = ({ row, col }, goal) => ({ row, col, bottom: goal.row, end: goal.col + 1 });

/** @type {(box: Box, cell: Cell) => boolean} */
const inside = (box, { row, col }) =>
  row >= box.row && row < box.bottom && col >= box.col && col < box.end;

/** The tiles of each anti-diagonal, last first. No tile depends on another of its own diagonal.
 * @type {(rows: number, cols: number, tile?: number[]) => Box[][]} */
function diagonals(rows, cols, [height, width] = [1, 1]) {
  /** @type {Box[][]} */
  const found = [];
  for (let row = 0; row < rows; row += height) {
    for (let col = 0; col < cols; col += width) {
      const tile = {
        row,
        col,
        bottom: Math.min(rows, row + height),
        end: Math.min(cols, col + width),
      };
      (found[row / height + col / width] ??= []).push(tile);
    }
  }
  return found.reverse();
}

/** @type {(boxes: Box[], size: number) => Generator<Box[]>} */
function* batches(boxes, size) {
  for (let first = 0; first < boxes.length; first += size) yield boxes.slice(first, first + size);
}

/** The cells of a box, from its last one back to its first or to `first`.
 * @type {(box: Box, first?: Cell) => Cell[]} */
const cellsOf = (box, first = box) =>
  backward(box.bottom, first.row).flatMap((row) =>
    backward(box.end, first.col).map((col) => ({ row, col })),
  );

/** The last cell of each tile, then the cell before it in each, and so on.
 * @type {(tiles: Box[]) => Cell[][]} */
function inStep(tiles) {
  /** @type {Cell[][]} */
  const steps = [];
  for (const tile of tiles) {
    cellsOf(tile).forEach((cell, index) => (steps[index] ??= []).push(cell));
  }
  return steps;
}

class Knight {
  row = 0;
  col = 0;
  path = [{ row: 0, col: 0 }];
  moves = "";

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
  }

  /** Makes each move, written R or D, that stays on the grid. @param {string} moves */
  move(moves) {
    for (const move of moves) {
      const cell =
        move === "D" ? { row: this.row + 1, col: this.col } : { row: this.row, col: this.col + 1 };
      if (this.grid[cell.row]?.[cell.col] === undefined) continue;
      Object.assign(this, cell);
      this.path = [...this.path, cell];
      this.moves += move;
    }
    return this;
  }

  /** Goes right and then down to a cell. @param {Cell} cell */
  goTo({ row, col }) {
    return this.move("R".repeat(col - this.col) + "D".repeat(row - this.row));
  }

  get arrived() {
    return this.path.length === this.grid.length + this.grid[0].length - 1;
  }

  /** The least health that survives his path. */
  get cost() {
    let sum = 0;
    const sums = this.path.map(({ row, col }) => (sum += this.grid[row][col]));
    return 1 - Math.min(0, ...sums);
  }
}

/** A grid as an algorithm meets it: each cell that it reads is counted. */
class Dungeon {
  reads = 0;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    this.rows = grid.length;
    this.cols = grid[0].length;
    this.exit = note("edge", this.rows, this.cols - 1, 1);
    this.knight = new Knight(grid);
  }

  /** @type {(row: number, col: number) => number} */
  cell = (row, col) => {
    this.reads++;
    return this.grid[row][col];
  };

  /** The recurrence. @type {(row: number, col: number, below: Note, right: Note) => Note} */
  need = (row, col, below, right) => {
    const cell = this.cell(row, col);
    const chosen = Math.min(below.value, right.value);
    const value = Math.max(1, chosen - cell);
    return { ...note("need", row, col, value), cell, inputs: [below, right], chosen };
  };

  /** The most health with which he can leave a cell, or 0 if he cannot leave it alive.
   * @type {(row: number, col: number, ...from: Note[]) => Note} */
  play = (row, col, ...from) => {
    const inputs = from.filter((health) => health?.value > 0);
    const chosen = Math.max(...inputs.map((health) => health.value));
    const cell = this.cell(row, col);
    return { ...health(row, col, chosen + cell), cell, inputs, chosen };
  };

  /** The ways from above and from the left, each one cell longer.
   * @type {(row: number, col: number, above?: Way[], left?: Way[]) => Way[]} */
  extend = (row, col, above = [], left = []) => {
    const cell = this.cell(row, col);
    return [...above, ...left].map((from) => {
      const sum = from.sum + cell;
      return { ...way(row, col, sum, Math.max(from.value, 1 - sum)), inputs: [from] };
    });
  };
}
