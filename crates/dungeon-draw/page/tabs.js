// What each tab shows, as a function of the state.

/* global effect, minus, place, plural, spelled -- words.js */
/* global Knight, health -- rules.js */
/* global STRATEGIES, runOf -- run.js */
/* global SUFFIXES -- state.js */
/* global mistakeTab -- mistakes.js */
/* exported TABS, sayWrong */

/**
 * @typedef {object} Words
 * @property {string} [idea]
 * @property {string} [says]
 * @property {string} [aside]
 * @property {string} [shows] The words in the `data-when` of the lane's own parts.
 * @property {string} [figures]
 * @property {string[]} [code]
 * @property {number} [line] The line of the code to mark.
 */

/** A board with its words. @typedef {Picture & Words} Lane */

/**
 * What a tab has besides its first lane.
 * @typedef {object} Extras
 * @property {Lane} [second]
 * @property {string} [verdict]
 * @property {number} [at] The player's step, and
 * @property {number} [last] its last one.
 * @property {Note} [asked] The need that the self-test asks for.
 */

/** @typedef {Lane & Extras} View */
/** @typedef {(state: State, grid: Grid) => View} Tab */

/** An algorithm's source without its reports, types and stars, and the line that a label is about.
 * @type {(algorithm: Strategy, label: string) => Words} */
function listingOf(algorithm, label) {
  const code = [];
  let line = 0;
  for (const text of String(algorithm).split("\n")) {
    if (text.includes(`yield ["${label}"`)) line = code.length - 1;
    if (!/yield \[|@type/.test(text)) code.push(text.replace(/yield\* |(function)\*/, "$1"));
  }
  if (label === "end") line = code.length - 2; // the `return`
  return { code, line };
}

/** A run at a step, or at its end if it has no such step. @type {(run: Run, at: number) => Lane} */
function laneOf({ name, notes, steps, end }, at) {
  const step = steps[at] ?? end;
  const { algorithm, idea } = STRATEGIES[name];
  return {
    ...step,
    ...listingOf(algorithm, step.label),
    notes,
    dropped: notes.filter((note) => note.heldAt < at),
    idea,
    figures: `Cells read: ${step.reads} · Bits held: ${step.bits}, peak ${step.peak}`,
    shows: `${name} ${step.label}`,
  };
}

/** @type {Tab} */
function strategiesTab(state, grid) {
  const runs = (state.tab === "compare" ? SUFFIXES : [""]).map((suffix) =>
    runOf(grid, state[`strategy${suffix}`], {
      threads: Number(state[`threads${suffix}`]),
      tile: state[`tile${suffix}`].split("x").map(Number),
      k: Number(state[`k${suffix}`]),
    }),
  );
  const last = Math.max(...runs.map((run) => run.steps.length - 1));
  const at = state.step === "end" ? last : Math.min(Number(state.step), last);
  const [first, second] = runs.map((run) => laneOf(run, at));
  return { ...first, second, at, last, verdict: second && at === last ? verdict(runs) : "" };
}

/** @type {(runs: Run[]) => string} */
function verdict(runs) {
  let titles = runs.map((run) => STRATEGIES[run.name].title);
  if (titles[0] === titles[1]) titles = ["The first", "The second"];
  /** @type {(verb: string, noun: string, count: (run: Run) => number) => string} */
  function weigh(verb, noun, count) {
    const [first, second] = runs.map(count);
    const most = plural(Math.max(first, second), noun);
    if (first === second) return `Both ${verb} ${most}.`;
    return `${titles[first > second ? 0 : 1]} ${verb} more: ${most}, against ${Math.min(first, second)}.`;
  }
  const able = titles.filter((_, index) => runs[index].hasRoute);
  const who = ["Neither", `${able[0]} alone`, "Both"][able.length];
  return [
    weigh("kept", "bit", (run) => run.end.peak),
    weigh("read", "cell", (run) => run.end.reads),
    weigh("took", "step", (run) => run.steps.length - 1),
    `${who} can still find the route.`,
  ].join(" ");
}

/** @type {Tab} */
function routeTab(state, grid) {
  const { answer, end, moves } = runOf(grid);
  const knight = new Knight(grid).move(state.moves);
  const held = [];
  let left = answer;
  for (const { row, col } of knight.path) {
    left += grid[row][col];
    held.push(health(row, col, left));
    if (left <= 0) break;
  }
  const fault = held.find((health) => health.value === 0);
  const fate = fault ? `dies at ${place(fault)}` : `has ${left} after ${place(knight)}`;
  let advice = "Click a square to lead him there. His health is in bold.";
  if (knight.arrived) {
    const better = fault ? `A best route, ${spelled(moves)}, is dotted.` : "No route takes less.";
    advice = `Your route takes ${knight.cost} to start. ${better}`;
  }
  return {
    held,
    fault,
    route: knight.path,
    dotted: knight.arrived && fault ? end.route : [],
    says: `Starting with the least health, ${answer}, he ${fate}. ${advice}`,
  };
}

/**
 * The self-test asks for up to ten needs, spread from the last cell to the first. Its marks are 1
 * for right at the first try and otherwise 0, and an x after them is a miss at the open question.
 * @type {Tab}
 */
function testTab(state, grid) {
  const { steps, end, answer, notes } = runOf(grid);
  const cells = grid.flat().length;
  const count = Math.min(10, cells);
  const marks = state.marks.replace("x", "").slice(0, count);
  if (marks.length === count) {
    const says = `You got ${marks.replaceAll("0", "").length} of ${count} right at the first try. The least health is ${answer}.`;
    return { ...end, says, shows: "over" };
  }
  const step = steps[1 + Math.floor((marks.length * (cells - 1)) / (count - 1 || 1))];
  const [asked] = /** @type {Note[]} */ (step.now);
  const blank = { ...asked, text: "?" };
  const held = step.held.map((need) => (need === asked ? blank : need));
  const says = `Question ${marks.length + 1} of ${count}. The cell at ${place(asked)} ${effect(asked.cell)}. What is its need?`;
  return { held, notes, now: [blank], inputs: asked.inputs, says, shows: "asking", asked };
}

/** Plays a wrong guess out, without giving the answer.
 * @type {(need: Note, guess: number) => string} */
function sayWrong({ chosen: next, cell }, guess) {
  if (guess < 1) return "He must be alive when he enters, so a need is at least 1.";
  const left = guess + cell;
  let outcome = `but ${next} is enough to go on, so he could enter with less`;
  if (left < next) outcome = left < 1 ? "so he dies" : `but he needs ${next} to go on`;
  return `Entering with ${guess} leaves him ${minus(left)}, ${outcome}.`;
}

/** @type {Record<string, Tab>} */
const TABS = {
  learn: strategiesTab,
  compare: strategiesTab,
  mistake: mistakeTab,
  route: routeTab,
  test: testTab,
  real: () => ({}),
};
