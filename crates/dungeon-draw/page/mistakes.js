// Wrong methods. The page runs the two usual ones, and shows any other as the command ran it.

/* global place -- words.js */
/* global Dungeon, cheapestFirst, forward, note, startWith, way -- rules.js */
/* global runOf -- run.js */
/* global pack, unpack -- grid.js */
/* global GIVEN -- state.js */
/* exported MISTAKES, mistakeTab */

/** What a wrong method has on a grid. @typedef {Picture & { answer: number, finding: string }}
 * Outcome */

const NOTATION = "A way is written as its sum / the health that it takes to start.";

/** Each goes forward, and keeps only the way to a cell that comes first in its order.
 * @type {Record<string, { order: (a: Way, b: Way) => number, why: string, counterexample: Grid
 * }>} */
const MISTAKES = {
  "best-sum": {
    order: (a, b) => b.sum - a.sum || a.value - b.value,
    why: "It keeps only the richest way to each cell, but that way may have dipped the lowest.",
    counterexample: unpack("0,-1,2_0,0,0"),
  },
  "lowest-need": {
    order: cheapestFirst,
    why: "It keeps only the way that takes the least to start, but a costlier way may bring health for later.",
    counterexample: unpack("0,-1,2,-1_0,0,0,-2"),
  },
};

/** The cells of a way. @type {(way: Note) => Cell[]} */
const trail = (way) => (way.kind === "edge" ? [] : [...trail(way.inputs[0]), way]);

/** @type {(name: string, grid: Grid) => Outcome} */
function tryMistake(name, grid) {
  const { rows, cols, extend } = new Dungeon(grid);
  const ways = [[startWith(1)]];
  const held = forward(rows).flatMap((row) =>
    forward(cols).flatMap((col) => {
      const offered = extend(row, col, ways[col], ways[col - 1]);
      ways[col] = offered.sort(MISTAKES[name].order).slice(0, 1);
      return ways[col];
    }),
  );
  const [last] = ways[cols - 1];
  const outcome = {
    grid,
    held,
    dotted: trail(last),
    answer: last.value,
    finding: "It happens to be right.",
  };
  const { answer, end } = runOf(grid);
  if (last.value === answer) return outcome;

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

/** @type {(study: Study, grid: Grid) => Outcome} */
function recorded({ answer, fault, finding, values }, grid) {
  const held = values.flatMap((cells, row) =>
    cells.flatMap((value, col) =>
      Array.isArray(value)
        ? value.map(([sum, start]) => way(row, col, sum, start))
        : note("need", row, col, value),
    ),
  );
  return { grid, held, answer, finding, fault: fault && { row: fault[0], col: fault[1] } };
}

/** A wrong method on a grid, unless only the command can run it and was not given that grid.
 * @type {(mistake: string, grid: Grid, given?: GivenMistake) => Outcome | undefined} */
function outcomeOf(mistake, grid, given) {
  if (!given) return tryMistake(mistake, grid);
  if (pack(grid) === pack(GIVEN?.grid ?? [])) return recorded(given, grid);
  if (pack(grid) === pack(given.counterexample)) return recorded(given.failing, grid);
}

/** Shows a wrong method on the student's grid, and offers another grid if it does not fail there.
 * @type {(state: State, grid: Grid) => View} */
function mistakeTab({ mistake }, grid) {
  const given = GIVEN?.mistakes.find((known) => known.mistake === mistake && !MISTAKES[mistake]);
  const { why, counterexample } = given ?? MISTAKES[mistake];
  const outcome = outcomeOf(mistake, grid, given);
  const { answer } = runOf(grid);
  const lane = {
    picture: outcome ?? { grid, held: [] },
    idea: outcome?.held[0]?.kind === "way" ? `${why} ${NOTATION}` : why,
    says: outcome
      ? `Here it answers ${outcome.answer}, and the least health is ${answer}. ${outcome.finding}`
      : "Only the command can run it on this grid.",
    shows: outcome && outcome.answer !== answer ? "" : "unrefuted",
  };
  return { lanes: [lane], offered: counterexample };
}
