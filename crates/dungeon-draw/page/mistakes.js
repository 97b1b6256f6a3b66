// Wrong methods. The page runs the two usual ones, and given.js adds any that the command ran.

/* global place -- words.js */
/* global Dungeon, cheapestFirst, forward, isOnGrid, startWith -- rules.js */
/* global runOf -- run.js */
/* global unpack -- grid.js */
/* exported MISTAKES, mistakeTab */

/** What a wrong method has on a grid.
 * @typedef {Picture & { held: Note[], answer: number, finding: string }} Outcome */

/**
 * @typedef {object} Mistake
 * @property {(grid: Grid) => Outcome | undefined} tryOn Gives nothing if only the command could.
 * @property {string} why
 * @property {Grid} counterexample
 */

const NOTATION = "A way is written as its sum / the health that it takes to start.";

/** @type {Record<string, Mistake>} */
const MISTAKES = {
  "best-sum": {
    tryOn: (grid) => keepOneWay(grid, (a, b) => b.sum - a.sum || a.value - b.value),
    why: "It keeps only the richest way to each cell, but that way may have dipped the lowest.",
    counterexample: unpack("0,-1,2_0,0,0"),
  },
  "lowest-need": {
    tryOn: (grid) => keepOneWay(grid, cheapestFirst),
    why: "It keeps only the way that takes the least to start, but a costlier way may bring health for later.",
    counterexample: unpack("0,-1,2,-1_0,0,0,-2"),
  },
};

/** The cells of a way. @type {(way: Note) => Cell[]} */
const trail = (way) => (isOnGrid(way) ? [...trail(way.inputs[0]), way] : []);

/** Goes forward, and keeps only the way to each cell that comes first in an order.
 * @type {(grid: Grid, order: (a: Way, b: Way) => number) => Outcome} */
function keepOneWay(grid, order) {
  const { rows, cols, extend } = new Dungeon(grid);
  const ways = [[startWith(1)]];
  /** @type {Way[]} */
  const held = [];
  for (const row of forward(rows)) {
    for (const col of forward(cols)) {
      const [first] = extend(row, col, ways[col], ways[col - 1]).sort(order);
      ways[col] = [first];
      held.push(first);
    }
  }
  const [last] = ways[cols - 1];
  const outcome = { held, dotted: trail(last), answer: last.value };
  const { answer, end } = runOf(grid);
  if (last.value === answer) return { ...outcome, finding: "It happens to be right." };

  // The fault is the last cell of a best route that a way enters while it could still win.
  const kept = end.route.map(({ row, col }) => held[row * cols + col]);
  const at = kept.findLastIndex(({ row, col }, index) => {
    const before = kept[index - 1];
    return before.value <= answer && answer + before.sum >= end.held[row * cols + col].value;
  });
  const fault = kept[at];
  const [dropped] = extend(fault.row, fault.col, [kept[at - 1]]);
  const finding = `At ${place(fault)} it keeps ${fault.text} and drops ${dropped.text}, which would win along the broad line. Its own route is dotted.`;
  return { ...outcome, fault, finding, route: [...trail(dropped), ...kept.slice(at + 1)] };
}

/** Shows a wrong method on the student's grid, and offers another grid if it does not fail there.
 * @type {Tab} */
function mistakeTab({ mistake }, grid) {
  const { tryOn, why } = MISTAKES[mistake];
  const outcome = tryOn(grid);
  if (!outcome) {
    return { idea: why, says: "Only the command can run it on this grid.", shows: "unrefuted" };
  }
  const { answer } = runOf(grid);
  return {
    ...outcome,
    idea: outcome.held[0]?.kind === "way" ? `${why} ${NOTATION}` : why,
    says: `Here it answers ${outcome.answer}, and the least health is ${answer}. ${outcome.finding}`,
    shows: outcome.answer === answer ? "unrefuted" : "",
  };
}
