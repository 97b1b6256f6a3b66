// Where the student is. The address holds all of it, and the page is drawn from it alone.

/* global STRATEGIES -- run.js */
/* global EXAMPLES, pack -- grid.js */
/* global find -- board.js */
/* exported GIVEN, START, SUFFIXES, addressOf, readAddress */

/**
 * A wrong method at work on one grid, as `explain --json --mistake` gives it.
 * @typedef {{ answer: number, fault: number[] | null, finding: string, values: (number |
 * number[][])[][] }} Study
 * @typedef {Study & { mistake: string, why: string, counterexample: Grid, failing: Study }}
 * GivenMistake
 */

/**
 * What `explain --html` puts into the page.
 * @typedef {object} Given
 * @property {Grid | null} grid Null if it is too large to teach on.
 * @property {number} rows
 * @property {number} cols
 * @property {string} min_health
 * @property {string[]} strategies As `-s` spells them.
 * @property {GivenMistake[]} mistakes
 * @property {string | null} moves
 * @property {string} picture
 * @property {string[][]} table
 * @property {string[]} notes
 */

/** The names of the controls are its keys. Those of the second lane end in 2.
 * @typedef {Record<string, string>} State */

/** @type {Given | null} */
const GIVEN = JSON.parse(find("#given").textContent);

const SUFFIXES = ["", "2"];

/** The state of a page with nothing in its address. */
const START = start();

function start() {
  /** @type {State} */
  const state = {
    tab: "learn",
    grid: GIVEN?.grid ? pack(GIVEN.grid) : EXAMPLES["A small dungeon"],
    step: "0",
    strategy: "table",
    threads: "4",
    tile: "2x2",
    k: "3",
    strategy2: "rolling",
    threads2: "4",
    tile2: "2x2",
    k2: "3",
    mistake: GIVEN?.mistakes[0]?.mistake ?? "best-sum",
    moves: GIVEN?.moves ?? "",
    marks: "",
    speed: "3",
  };
  if (!GIVEN) return state;
  const choices = GIVEN.strategies.slice(0, 2);
  if (choices.length === 2) state.tab = "compare";
  choices.forEach((choice, lane) => {
    const settings = new URLSearchParams(`strategy=${choice.replaceAll(":", "&")}`);
    if (!STRATEGIES[choice.split(":")[0]]) state.tab = "real";
    else settings.forEach((value, key) => (state[key + SUFFIXES[lane]] = value));
  });
  if (GIVEN.mistakes.length > 0) state.tab = "mistake";
  if (GIVEN.moves !== null) state.tab = "route";
  if (!GIVEN.grid) state.tab = "real";
  return state;
}

/** What the address may say of the keys that have no menu. @type {Record<string, RegExp>} */
const FORMS = {
  tab: /^(learn|compare|mistake|route|test|real)$/,
  grid: /^/,
  step: /^(\d+|end)$/,
  moves: /^[RD]*$/,
  marks: /^[01]*x?$/,
};

/** The state in the address, less anything that the page does not offer. Its grid is not checked
 * yet. */
function readAddress() {
  const state = { ...START };
  for (const [key, value] of new URLSearchParams(location.hash.slice(1))) {
    if (!Object.hasOwn(START, key)) continue;
    if (FORMS[key]?.test(value) || find(`[name=${key}] [value="${CSS.escape(value)}"]`)) {
      state[key] = value;
    }
  }
  return state;
}

/** @type {(state: State) => string} */
function addressOf(state) {
  const keys = Object.keys(START).filter((key) => key === "grid" || state[key] !== START[key]);
  return `#${keys.map((key) => `${key}=${state[key]}`).join("&")}`;
}
