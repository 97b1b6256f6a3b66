// Runs an algorithm to its end and keeps every step, so that the player can go straight to any.

/* global spelled -- words.js */
/* global Dungeon, Knight, WALL, best, isOnGrid, neighbours, walled -- rules.js */
/* global bisect, bits, checkpoint, diagonal, frontier, hirschberg, memo, rolling, table, wavefront
   -- algorithms.js */
/* exported STRATEGIES, runOf */

/**
 * An account, with the counts so far. `bits` is the size of what is held, and `peak` its most.
 * @typedef {Account & {
 *   label: string, held: Note[], route: Cell[], reads: number, bits: number, peak: number
 * }} Step
 */

/**
 * @typedef {object} Run
 * @property {string} name
 * @property {Step[]} steps
 * @property {Step} end The last of the steps.
 * @property {number} answer
 * @property {string} moves The knight's route, if the algorithm led him.
 * @property {boolean} hasRoute Whether it found a best route, or still could.
 * @property {Note[]} notes All that any step held.
 */

/** The bits that each kind of note takes. A number has 64, as in the real code.
 * @type {Record<string, number>} */
const BITS = { need: 64, health: 64, via: 64, bit: 1, call: 128, way: 128 };

/** The algorithms by name. Each function is named as its real strategy is.
 * @type {Record<string, { algorithm: Strategy, title: string, idea: string }>} */
const STRATEGIES = {};

/** @type {(algorithm: Strategy, title: string, idea: string) => void} */
function teach(algorithm, title, idea) {
  STRATEGIES[algorithm.name] = { algorithm, title, idea };
}

teach(
  table,
  "Table",
  "Each need follows from the two below and to its right, so the table fills backward. Then the knight steps to the lower need.",
);
teach(
  rolling,
  "Rolling row",
  "A row of needs depends only on the row below it. So one row is enough, and each need overwrites the one below.",
);
teach(
  diagonal,
  "Wavefront of cells",
  "The cells of a diagonal depend only on the diagonal before, so threads can fill them at once.",
);
teach(
  wavefront,
  "Wavefront of tiles",
  "One cell is too little work for a thread, so each takes a whole tile. Only the needs on the edges are passed on.",
);
teach(
  memo,
  "Memo",
  "Each need asks for two more, and every answer is remembered. A waiting call, drawn as ?, holds a row and a column.",
);
teach(
  bits,
  "Direction bits",
  "A move is down or right, so it fits in one bit. It keeps one row of needs, of 64 bits each, and one arrow for each cell.",
);
teach(
  hirschberg,
  "Hirschberg's halves",
  "It finds where the route crosses a block's middle (↓3 is column 3), and splits it there. A need holds only within its block.",
);
teach(
  checkpoint,
  "Checkpoints",
  "It keeps the needs on a few cuts, and works out again the tiles that the route enters. The real one also cuts those tiles.",
);
teach(
  bisect,
  "Binary search",
  "It guesses the starting health, and plays forward to see whether he survives. Each guess halves the range in which the answer lies.",
);
teach(
  frontier,
  "Frontier",
  "It goes forward, and keeps each way that no other beats. −2/6 is a way with a sum of −2 that takes 6 to start.",
);

/** @type {(grid: Grid, name: string, settings: Settings) => Run} */
function record(grid, name, settings) {
  const dungeon = new Dungeon(grid);
  const { knight } = dungeon;
  /** @type {Step[]} */
  const steps = [];
  /** @type {Note[]} */
  const notes = [];
  let peak = 0;

  /** @type {(...report: Labelled) => Step} */
  function add(label, holds, account) {
    /** @type {Note[]} */
    const held = [];
    let bits = 0;
    /** Counts each note once. A large table is walked at every step, and stamping a note with the
     * step is quicker than keeping a set. @param {any} item */
    function gather(item) {
      if (Array.isArray(item)) item.forEach(gather);
      else if (item && isOnGrid(item) && item.heldAt < steps.length) {
        if (item.heldAt < 0) notes.push(item);
        item.heldAt = steps.length;
        held.push(item);
        bits += BITS[item.kind];
      }
    }
    gather(holds);
    peak = Math.max(peak, bits);
    const step = { ...account, label, held, route: knight.path, reads: dungeon.reads, bits, peak };
    steps.push(step);
    return step;
  }

  let last = add("start", [], { says: "Press Play, or click a square to change it." });
  const reports = STRATEGIES[name].algorithm(dungeon, settings);
  let next = reports.next();
  for (; !next.done; next = reports.next()) last = add(...next.value);

  let answer = next.value;
  let hasRoute = canFollow(dungeon, last.held);
  let more = hasRoute
    ? "It still holds enough to follow a best route."
    : "It holds too little to show the route.";
  if (answer instanceof Knight) {
    // Like the real routers, it reads the cells of the route to learn what the route takes.
    dungeon.reads += knight.path.length;
    answer = knight.cost;
    hasRoute = true;
    more = `His route is ${spelled(knight.moves)}, and it is read once more to add it up.`;
  }
  const says = `The least health is ${answer}. ${more}`;
  const end = add("end", last.held, { says, aside: name === "bisect" ? last.aside : "" });
  return { name, steps, end, answer, moves: knight.moves, hasRoute, notes };
}

/** Whether these notes include both needs wherever a best route has a choice.
 * @type {(dungeon: Dungeon, held: Note[]) => boolean} */
function canFollow({ grid, exit }, held) {
  const needs = walled(exit);
  for (const note of held) {
    if (note.kind === "need") needs[note.row][note.col] = note;
  }
  const knight = new Knight(grid);
  for (;;) {
    const [below, right] = neighbours(needs, knight);
    if (below === WALL || right === WALL) return true;
    if (!below || !right) return false;
    knight.move(best(below, right));
  }
}

/** @type {Map<string, Run>} */
const recent = new Map();

/** Runs a strategy, unless that was done lately.
 * @type {(grid: Grid, name?: string, settings?: Settings) => Run} */
function runOf(grid, name = "table", settings = /** @type {Settings} */ ({})) {
  const key = JSON.stringify([grid, name, settings]);
  const run = recent.get(key) ?? record(grid, name, settings);
  if (recent.size > 3) recent.clear();
  recent.set(key, run);
  return run;
}
