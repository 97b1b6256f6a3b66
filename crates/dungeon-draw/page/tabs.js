// What each tab shows, as a function of the state.

/* global effect, minus, place, plural, spelled -- words.js */
/* global Knight, health -- rules.js */
/* global STRATEGIES, runOf -- run.js */
/* global SUFFIXES -- state.js */
/* global mistakeTab -- mistakes.js */
/* exported TABS, sayWrong, stepOf */

/**
 * @typedef {object} Lane A board with its words.
 * @property {Picture} picture
 * @property {string} [idea]
 * @property {string} says
 * @property {string} [aside]
 * @property {string} [shows] The words in the `data-when` of its own parts.
 * @property {string} [figures]
 * @property {string[]} [code]
 * @property {number} [line] The line of the code to mark.
 */

/**
 * @typedef {object} View
 * @property {Lane[]} lanes
 * @property {number} [last] The last step. Without one there is no player.
 * @property {string} [verdict]
 * @property {Note} [asked] The need that the self-test asks for.
 * @property {Grid} [offered] A grid on which a wrong method fails.
 */

/**
 * An algorithm's source without its reports, types and stars, and the line that each label is
 * about.
 * @type {(algorithm: Strategy) => { code: string[], lines: Record<string, number> }}
 */
function listingOf(algorithm) {
  const code = [];
  /** @type {Record<string, number>} */
  const lines = { start: 0 };
  for (const text of String(algorithm).split("\n")) {
    const label = /yield \["(\w+)"/.exec(text)?.[1];
    if (label) lines[label] = code.length - 1;
    else if (!text.includes("@type")) code.push(text.replace(/yield\* |(function)\*/, "$1"));
  }
  lines.end = code.length - 2; // the `return`
  return { code, lines };
}

/** A run at a step, or at its end if it has no such step.
 * @type {(grid: Grid, run: Run, at: number) => Lane} */
function laneOf(grid, { name, longest, firstHeld, steps, end }, at) {
  const step = steps[at] ?? end;
  const { algorithm, idea } = STRATEGIES[name];
  const { code, lines } = listingOf(algorithm);
  return {
    picture: { ...step, grid, longest, wasHeld: (square) => firstHeld[square] <= at },
    idea,
    says: step.says,
    aside: step.aside,
    figures: `Cells read: ${step.reads} · Bits held: ${step.bits}, peak ${step.peak}`,
    code,
    line: lines[step.label],
  };
}

/** @type {(state: State) => number} */
const stepOf = ({ step }) => (step === "end" ? Infinity : Number(step));

/** @type {(state: State, grid: Grid) => View} */
function strategiesTab(state, grid) {
  const at = stepOf(state);
  const runs = (state.tab === "compare" ? SUFFIXES : [""]).map((suffix) => {
    const [name, threads, tile, k] = ["strategy", "threads", "tile", "k"].map(
      (key) => state[key + suffix],
    );
    return runOf(grid, name, {
      threads: Number(threads),
      tile: tile.split("x").map(Number),
      k: Number(k),
    });
  });
  const lanes = runs.map((run) => ({
    ...laneOf(grid, run, at),
    shows: `${run.name} ${state.tab}-${at}`,
  }));
  const last = Math.max(...runs.map((run) => run.steps.length - 1));
  return { lanes, last, verdict: runs[1] && at >= last ? verdict(runs) : "" };
}

/** @type {(runs: Run[]) => string} */
function verdict(runs) {
  const isSame = runs[0].name === runs[1].name;
  const titles = isSame
    ? ["The first", "The second"]
    : runs.map((run) => STRATEGIES[run.name].title);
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

/** @type {(state: State, grid: Grid) => View} */
function routeTab(state, grid) {
  const { answer, end, moves } = runOf(grid);
  const knight = new Knight(grid).move(state.moves);
  const healths = knight.healths(answer);
  const death = healths.findIndex((left) => left <= 0);
  const fault = knight.path[death];
  const lived = fault ? knight.path.slice(0, death + 1) : knight.path;
  const held = lived.map(({ row, col }, index) => health(row, col, healths[index]));
  const fate = fault ? `dies at ${place(fault)}` : `has ${healths.at(-1)} after ${place(knight)}`;
  let advice = "Click a square to lead him there. His health is in bold.";
  if (knight.arrived) {
    const better = fault ? `A best route, ${spelled(moves)}, is dotted.` : "No route takes less.";
    advice = `Your route takes ${knight.cost} to start. ${better}`;
  }
  const picture = {
    grid,
    held,
    fault,
    route: knight.path,
    dotted: knight.arrived && fault ? end.route : [],
  };
  return {
    lanes: [{ picture, says: `Starting with the least health, ${answer}, he ${fate}. ${advice}` }],
  };
}

/**
 * The self-test asks for up to ten needs, spread from the last cell to the first. Its marks are 1
 * for
 * right at the first try and otherwise 0, and an x after them is a miss at the open question.
 * @type {(state: State, grid: Grid) => View}
 */
function testTab(state, grid) {
  const { steps, end, answer, longest } = runOf(grid);
  const cells = grid.flat().length;
  const count = Math.min(10, cells);
  const marks = state.marks.replace("x", "").slice(0, count);
  if (marks.length === count) {
    const says = `You got ${marks.replaceAll("0", "").length} of ${count} right at the first try. The least health is ${answer}.`;
    return { lanes: [{ picture: { ...end, grid }, says, shows: "over" }] };
  }
  const step = steps[1 + Math.floor((marks.length * (cells - 1)) / (count - 1 || 1))];
  const [asked] = /** @type {Note[]} */ (step.now);
  const blank = { ...asked, text: "?" };
  const held = step.held.map((need) => (need === asked ? blank : need));
  const picture = { ...step, grid, longest, held, now: [blank] };
  const says = `Question ${marks.length + 1} of ${count}. The cell at ${place(asked)} ${effect(asked.cell)}. What is its need?`;
  return { lanes: [{ picture, says, shows: "asking" }], asked };
}

/** Plays a wrong guess out, without giving the answer.
 * @type {(need: Note, guess: number) => string} */
function sayWrong({ inputs, cell }, guess) {
  if (guess < 1) return "He must be alive when he enters, so a need is at least 1.";
  const next = Math.min(...inputs.map((input) => input.value));
  const left = guess + cell;
  let outcome = `but ${next} is enough to go on, so he could enter with less`;
  if (left < next) outcome = left < 1 ? "so he dies" : `but he needs ${next} to go on`;
  return `Entering with ${guess} leaves him ${minus(left)}, ${outcome}.`;
}

/** @type {Record<string, (state: State, grid: Grid) => View>} */
const TABS = {
  learn: strategiesTab,
  compare: strategiesTab,
  mistake: mistakeTab,
  route: routeTab,
  test: testTab,
  real: () => ({ lanes: [] }),
};
