// What the algorithms report of their steps, in notes and in words.

/* global effect, place, plural, signed -- words.js */
/* global WALL, best, blockOf, note -- rules.js */
/* exported asked, bounded, carried, crossed, filled, followed, judged, kept, obeyed, played,
   pointed, recalled, saved, shared, walked */

/**
 * @typedef {object} Account
 * @property {unknown[]} [holds] Every note that the algorithm holds, in lists of any depth.
 * @property {string} says
 * @property {string} [aside] The arithmetic behind the sentence.
 * @property {Note[]} [now] What it has just worked out.
 * @property {Note[]} [inputs] What it has just looked at.
 * @property {Box[]} [boxes]
 * @property {Cell[]} [dotted]
 */

/** @type {(holds: unknown[], need: Note, more?: string, boxes?: Box[]) => Account} */
function filled(holds, need, more = "", boxes) {
  const { inputs, cell, value } = need;
  const [below, right] = inputs;
  const next = Math.min(below.value, right.value);
  let ways = `down needs ${below.text} and right needs ${right.text}, so he must leave with ${next}`;
  if (below === WALL || right === WALL) ways = `his only way on needs ${next}`;
  if (below !== WALL && below.kind === "edge") ways = "he must leave with 1, to end alive";
  const result = next > cell ? `so he needs ${value}` : "but he needs 1 to be alive";
  return {
    holds,
    inputs,
    boxes,
    now: [need],
    says: `At ${place(need)}, ${ways}. The cell ${effect(cell)}, ${result}. ${more}`,
    aside: `max(1, min(${below.text}, ${right.text}) − (${signed(cell)})) = ${value}`,
  };
}

/** The move towards the lower need, in words. @type {(below: Note, right: Note) => string} */
function moveOf(below, right) {
  if (below.value === right.value) return "right, as on every tie";
  return best(below, right) === "D" ? "down" : "right";
}

/** @type {(holds: unknown[], below: Note, right: Note, boxes?: Box[]) => Account} */
function followed(holds, below, right, boxes) {
  const says = `Down needs ${below.text} and right needs ${right.text}, so he goes ${moveOf(below, right)}.`;
  return { holds, inputs: [below, right], boxes, says };
}

/** @type {(holds: unknown[], need: Note) => Account} */
const pointed = (holds, need) =>
  filled(holds, need, `Its bit says ${moveOf(need.inputs[0], need.inputs[1])}.`);

/** @type {(holds: Note[], bit: Note) => Account} */
const obeyed = (holds, bit) => ({
  holds,
  inputs: [bit],
  says: `The bit at ${place(bit)} says ${bit.text}, so he goes that way.`,
});

/** @type {(holds: unknown[], need: Note, boxes: Box[]) => Account} */
const saved = (holds, need, boxes) => ({
  holds,
  now: [need],
  boxes,
  says: `The need at ${place(need)} is on a cut, so it is kept.`,
});

/** @type {(holds: unknown[], now: Note[], threads: number, boxes?: Box[]) => Account} */
function shared(holds, now, threads, boxes) {
  const says = `It assumes ${plural(threads, "thread")}, and this step has work for ${now.length}. No cell of a step depends on another.`;
  return { holds, now, inputs: now.flatMap((need) => need.inputs), boxes, says };
}

/** @type {(needs: Note[][], waiting: Note[]) => Account} */
function asked(needs, waiting) {
  const now = waiting.slice(-1);
  const says = `It asks for the need at ${place(now[0])}, which is not known yet. That makes ${plural(waiting.length, "waiting call")}.`;
  return { holds: [needs, waiting], now, dotted: [...waiting], says };
}

/** @type {(needs: Note[][], waiting: Note[], known: Note) => Account} */
function recalled(needs, waiting, known) {
  const says = `It asks for the need at ${place(known)} again, and remembers that it is ${known.value}. No cell is read.`;
  return { holds: [needs, waiting], inputs: [known], dotted: [...waiting, known], says };
}

/** The blocks that lead from a cell through each goal, the last goal first.
 * @type {(first: Cell, goals: Cell[]) => Box[]} */
const blocksFrom = (first, goals) =>
  goals.map((goal, index) => blockOf(goals[index + 1] ?? first, goal));

/** @type {(goals: Note[], block: Box, middle: number, needs: Note[], via: Note[], col: number) =>
 * Account} */
function carried(goals, block, middle, needs, via, col) {
  const labels = via.flatMap((crossing, index) => {
    const { row } = needs[index];
    return crossing?.row > row ? note("via", row, index, crossing.col, `↓${crossing.col + 1}`) : [];
  });
  const more = via[col]
    ? `In this block, he crosses at column ${via[col].col + 1}.`
    : "That holds only in this block.";
  const boxes = [...blocksFrom(block, goals), { ...block, bottom: middle }];
  return filled([goals, needs, via, labels], needs[col], more, boxes);
}

/** @type {(goals: Note[], knight: Cell, crossing: Note) => Account} */
const crossed = (goals, knight, crossing) => ({
  holds: goals,
  now: [crossing],
  boxes: blocksFrom(knight, goals),
  says: `So the route comes down into ${place(crossing)}. That leaves two smaller blocks, and the upper one comes first.`,
});

/** @type {(goals: Note[], block: Box, goal: Cell) => Account} */
const walked = (goals, block, goal) => ({
  holds: goals,
  boxes: [...blocksFrom(goal, goals), block],
  says: "A block of one row or one column leaves him no choice.",
});

/** A step of a binary search, with the range that is left.
 * @type {(holds: Note[], says: string, dies: number, lives: number) => Account} */
function judged(holds, says, dies, lives) {
  const aside = lives - dies > 1 ? `${dies} < answer ≤ ${lives}` : `answer = ${lives}`;
  return { holds, says, aside };
}

/** @type {(path: Cell[], lives: number) => Account} */
function bounded(path, lives) {
  const says = `The dotted route does ${lives - 1} damage in all, so ${lives} is enough.`;
  return { ...judged([], says, 0, lives), dotted: path };
}

/** @type {(holds: Note[], now: Note, guess: number, dies: number, lives: number) => Account} */
function played(holds, now, guess, dies, lives) {
  const entering = Math.max(...now.inputs.map((input) => input.value));
  const result = now.value > 0 ? `leaves him ${now.value}` : "kills him";
  const fate =
    entering > 0
      ? `can enter ${place(now)} with at most ${entering}. The cell ${effect(now.cell)}, which ${result}`
      : `cannot reach ${place(now)} alive`;
  return {
    ...judged(holds, `Starting with ${guess}, he ${fate}.`, dies, lives),
    now: [now],
    inputs: now.inputs,
  };
}

/** @type {(holds: unknown[], offered: Way[], now: Way[]) => Account} */
function kept(holds, offered, now) {
  const dropped = offered.filter((way) => !now.includes(way));
  const list = (/** @type {Way[]} */ ways) => ways.map((way) => way.text).join(" ") || "none";
  return {
    holds,
    now,
    inputs: offered.flatMap((way) => way.inputs),
    says: `At ${place(now[0])} it has ${plural(offered.length, "way")}, and keeps ${now.length}.`,
    aside: `keeps ${list(now)}\ndrops ${list(dropped)}`,
  };
}
