// What `explain --html` changes in the page: where it opens, its wrong methods, and Real code.

/* global note, way -- rules.js */
/* global STRATEGIES -- run.js */
/* global pack -- grid.js */
/* global append, find, write -- board.js */
/* global START, SUFFIXES -- state.js */
/* global MISTAKES -- mistakes.js */

/**
 * A wrong method at work on one grid, as `explain --json --mistake` gives it.
 * @typedef {object} Study
 * @property {number} answer
 * @property {number[] | null} fault
 * @property {string} finding
 * @property {(number | number[][])[][]} values
 */

/**
 * @typedef {object} Given
 * @property {Grid | null} grid Null if it is too large to teach on.
 * @property {number} rows
 * @property {number} cols
 * @property {string} min_health
 * @property {string[]} strategies As `-s` spells them.
 * @property {(Study & { mistake: string, why: string, counterexample: Grid, failing: Study })[]}
 * mistakes
 * @property {string | null} moves
 * @property {string} picture
 * @property {string[][]} table
 * @property {string[]} notes
 */

/** Opens the page on what the flags ask for. @param {Given} given */
function setStart({ grid, strategies, mistakes, moves }) {
  if (strategies.length > 1) START.tab = "compare";
  strategies.slice(0, 2).forEach((choice, lane) => {
    if (!STRATEGIES[choice.split(":")[0]]) START.tab = "real";
    else {
      for (const setting of `strategy=${choice}`.split(":")) {
        const [key, value] = setting.split("=");
        START[key + SUFFIXES[lane]] = value;
      }
    }
  });
  if (mistakes[0]) Object.assign(START, { tab: "mistake", mistake: mistakes[0].mistake });
  if (moves !== null) Object.assign(START, { tab: "route", moves });
  if (grid) START.grid = pack(grid);
  else START.tab = "real";
}

/** @type {(study: Study) => Outcome} */
function recorded({ answer, fault, finding, values }) {
  const held = values.flatMap((cells, row) =>
    cells.flatMap((value, col) =>
      Array.isArray(value)
        ? value.map(([sum, start]) => way(row, col, sum, start))
        : note("need", row, col, value),
    ),
  );
  return { held, answer, finding, fault: fault && { row: fault[0], col: fault[1] } };
}

/** Adds each wrong method that the page cannot run. The command ran it on two grids.
 * @param {Given} given */
function addMistakes(given) {
  for (const study of given.mistakes) {
    if (MISTAKES[study.mistake]) continue;
    write("[value=mistake]", "Wrong methods");
    MISTAKES[study.mistake] = {
      ...study,
      tryOn(grid) {
        if (given.grid && pack(grid) === pack(given.grid)) return recorded(study);
        if (pack(grid) === pack(study.counterexample)) return recorded(study.failing);
      },
    };
  }
}

/** @param {Given} given */
function fillRealCode({ grid, rows, cols, min_health, table, notes, picture }) {
  const limit = grid ? "Edits do not change this tab." : "It is too large for the other tabs.";
  write(
    "#real p",
    `The real code ran on the ${rows} × ${cols} grid given to the command, whose least health is ${min_health}. ${limit}`,
  );
  table.forEach((texts, index) => {
    const row = append(find("#real table"), "tr");
    for (const text of texts) append(row, index ? "td" : "th", text);
  });
  for (const text of notes) append(find("#real"), "p", text);
  // As an image, the picture can run no script.
  Object.assign(append(find("#real"), "img"), {
    src: `data:image/svg+xml,${encodeURIComponent(picture)}`,
    alt: "How each strategy reads the grid",
  });
}

/** @type {Given | null} */
const GIVEN = JSON.parse(find("#given").textContent);
if (GIVEN) {
  setStart(GIVEN);
  addMistakes(GIVEN);
  fillRealCode(GIVEN);
}
