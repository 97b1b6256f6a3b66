// Reads a pasted grid. The command reads more forms, but whatever is read here is the grid that the
// command reads, so anything that it finds doubtful is refused. tests/pastes.json is given to both.

/* global Dungeon -- rules.js */
/* global gridOf, refuse -- grid.js */
/* exported parseGrid */

const SECOND_GRID = "There seems to be more than one grid here. Paste one at a time.";

/** Comments, and the lines round the input of LeetCode's example. */
const REMARKS = /\/\/.*|#.*|^ *(Example \d+|Output|Explanation):[^[\n]*$/gm;

/** Names, types and array sizes, up to an equals sign. */
const DECLARATION = /^\s*[a-z]([\w :<>&]|\[\w*\]|\[\[i32; \w+\]; \w+\])*=/i;

/** The code that may stand round a list without changing its cells. */
const WRAPPERS = [
  /^\s*new int\[\]\[\]/, // Java
  /^\s*((std::)?vector<){2}int>> \w+(?=\s*\{)/, // C++
  /^\s*(np\.|numpy\.)?array\((?=[^]*\))/,
  /vec!/g,
  /\)?;?\s*$/,
];

/** The types that would wrap some cells round. */
const NARROW = /uint|int8|int16/;

/** The names in a header that tell of totals, an index, or a line for each cell. */
const LABELS =
  /(\b|_)(totals?|sum|all|mean|average|avg|id|index|unnamed)(\b|_)|\b(([xyijrc]|row|col|column) *(, *|$)){2}/i;

/** @type {(text: string) => Grid} */
function parseGrid(text) {
  if (!text.trim()) refuse("There is no grid here.");
  return /[[{]/.test(text) ? parseLiteral(text.replace(REMARKS, "")) : parseTable(text);
}

/** Reads a list of rows, as a program writes it. @type {(text: string) => Grid} */
function parseLiteral(text) {
  const declaration = DECLARATION.exec(text)?.[0] ?? "";
  let code = text.slice(declaration.length);
  for (const wrapper of WRAPPERS) code = code.replace(wrapper, "").trim();
  if (!code.includes("[")) code = code.replaceAll("{", "[").replaceAll("}", "]");
  if (code.split("[").length > code.split("]").length) {
    refuse("A bracket is never closed, so the grid seems to be cut off.");
  }
  const isListOnEachLine = /^(\[[^[\]\n]*\] *\r?\n)+\[[^[\]\n]*\]$/.test(code);
  if (isListOnEachLine && !declaration) code = `[${code}]`;
  const [list] = /\[(\s*\[[^[\]]*\]\s*,?)+\s*\]/.exec(code) ?? [];
  if (!list) refuse("A grid in brackets is a list of rows, such as [[1, 2], [3, 4]].");
  const rest = code.replace(list, "").trim();
  if (/\[\s*\[/.test(rest)) refuse(SECOND_GRID);
  if (rest) refuse(`“${rest.slice(0, 20)}” is outside the grid, and may change it.`);

  const rows = [...list.matchAll(/\[([^[\]]*)\]/g)].map(([, row]) => row.trim().replace(/,$/, ""));
  const grid = gridOf(rows.map((row) => row.split(list.includes(",") ? "," : /\s+/)));
  // C declares the rows and then the columns, and Rust the other way round.
  const sides = [grid.length, grid[0].length];
  if (!declaration.includes(";")) sides.reverse();
  const declared = (declaration.match(/\d+(?=\])/g) ?? []).reverse();
  if (NARROW.test(declaration) || declared.some((side, index) => Number(side) !== sides[index])) {
    refuse("The declaration gives a size or a type that the cells may not have.");
  }
  return grid;
}

/** Reads a row on each line, perhaps under a header or a judge's size.
 * @type {(text: string) => Grid} */
function parseTable(text) {
  if (/\S\s*\n\s*\n\s*\S/.test(text)) refuse(`A blank line parts the rows. ${SECOND_GRID}`);
  // There is one delimiter, so the comma of "1,5;2" cannot pass for another.
  const mark = ["\t", ";", ","].find((mark) => text.includes(mark));
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const rows = lines.map((line) => (mark ? line.split(mark) : line.trim().split(/\s+/)));
  const [first, second] = rows;
  const isSpaced = !mark || mark === "\t";
  if (isSpaced && isSize(first) && second && second.length !== first.length) return underSize(rows);

  const hasHeader = second && first.every((name) => /^\s*\p{L}/u.test(name));
  const grid = gridOf(hasHeader ? rows.slice(1) : rows);
  /** @param {string} what */
  const doubt = (what) => refuse(`${what}. If so, remove it. If not, write the grid in brackets.`);
  if (isSpaced && mayStartWithSize(grid)) doubt(`“${grid[0].join(" ")}” may be a size`);
  if (grid[0][0] === 0 && counts(grid[0], 2) && second) doubt("The first row may be a header");
  if (grid[0][0] === 0 && counts(column(grid, 0), 3)) doubt("The first column may be an index");
  if (hasHeader) checkHeader(first, grid);
  return grid;
}

/** @type {(fields: unknown[]) => boolean} */
const isSize = (fields) =>
  fields.length <= 2 && fields.every((field) => /^[1-9]\d*$/.test(`${field}`));

/** @type {(grid: Grid, col: number) => number[]} */
const column = (grid, col) => grid.map((cells) => cells[col]);

/** Whether there are at least so many cells, each one more than the last.
 * @type {(cells: number[], least: number) => boolean} */
const counts = (cells, least) =>
  cells.length >= least && cells.every((cell, index) => cell === cells[0] + index);

/** Whether the last of three or more cells is the sum of the others. @param {number[]} cells */
const endsInSum = (cells) =>
  cells.length > 2 && cells.reduce((sum, cell) => sum + cell) === 2 * cells[cells.length - 1];

/** Whether a grid could also be a judge's input, whole or cut off. @param {Grid} grid */
function mayStartWithSize(grid) {
  const { rows, cols } = new Dungeon(grid);
  const [height, width, ...cells] = grid.flat();
  const isWhole = cells.length === height * width && (rows === 1 || cols <= 2);
  return isSize([height, width]) && (isWhole || (cols === 2 && (width === 2 || rows <= 2)));
}

/** Reads a judge's input: perhaps a count of 1, a size, and the rows.
 * @type {(lines: string[][]) => Grid} */
function underSize([size, ...lines]) {
  if (size.length === 1 && lines[0].length === 2 && isSize(lines[0])) {
    if (size[0] !== "1") refuse(SECOND_GRID);
    [size, ...lines] = lines;
  }
  const [rows, cols = rows] = size.map(Number);
  const grid = gridOf(lines);
  if (grid.length === rows && grid[0].length === cols) return grid;
  refuse(
    `“${size.join(" ")}” seems to be a size, but the cells under it are ${grid.length} × ${grid[0].length}.`,
  );
}

/** A table with a header may also have an index or totals.
 * @type {(names: string[], grid: Grid) => void} */
function checkHeader(names, grid) {
  if (names.length !== grid[0].length) {
    refuse("The first line is words, but not one for each column.");
  }
  const columns = names.map((_, col) => column(grid, col));
  const hasIndex =
    columns[0].every((cell) => cell >= 0) || columns.some((cells) => counts(cells, 3));
  const hasTotals = grid.every(endsInSum) || columns.every(endsInSum);
  // In a table with a line for each cell, two columns pair off the rows and columns of a rectangle.
  const sides = columns.map((cells) => new Set(cells).size);
  const hasPlaces = sides.some(
    (side, col) => Math.min(side, sides[col + 1]) > 1 && side * sides[col + 1] === grid.length,
  );
  if (hasIndex || hasPlaces || hasTotals || LABELS.test(names.join())) {
    refuse("Under this header, some numbers may be labels or totals. Paste only the cells.");
  }
}
