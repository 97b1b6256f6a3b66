// Where the student is. The address holds all of it, and the page is drawn from it alone.

/* global EXAMPLES -- grid.js */
/* global find -- board.js */
/* exported START, SUFFIXES, addressOf, readAddress */

/** The names of the controls are its keys. Those of the second lane end in 2.
 * @typedef {Record<string, string>} State */

const SUFFIXES = ["", "2"];

/** The state of a page with nothing in its address. @type {State} */
const START = {
  tab: "learn",
  grid: EXAMPLES["A small dungeon"],
  step: "0",
  strategy: "table",
  threads: "4",
  tile: "2x2",
  k: "3",
  strategy2: "rolling",
  threads2: "4",
  tile2: "2x2",
  k2: "3",
  mistake: "best-sum",
  moves: "",
  marks: "",
  speed: "3",
};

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
