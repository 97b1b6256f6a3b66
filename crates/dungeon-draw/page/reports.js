// What the algorithms report of their steps, in notes and in words.

/* global effect, place, plural, signed -- words.js */
/* global WALL, blockOf, note -- rules.js */
/* exported asked, bounded, carried, crossed, filled, followed, judged, kept, labelled, obeyed,
   played, pointed, recalled, saved, shared, walked */

/**
 * @typedef {object} Account
 * @property {string} says
 * @property {string} [aside] The arithmetic behind the sentence.
 * @property {Note[]} [now] What it has just worked out.
 * @property {Note[]} [inputs] What it has just looked at.
 * @property {Box[]} [boxes]
 * @property {Cell[]} [dotted]
 */

/** @type {(need: Note, boxes?: Box[], more?: string) => Account} */
function filled(need, boxes, more = "") {
  const { inputs, chosen, cell, value } = need;
  const [below, right] = inputs;
  let ways = `down needs ${below.text} and right needs ${right.text}, so he must leave with ${chosen}`;
  if (inputs.includes(WALL)) ways = `his only way on needs ${chosen}`;
  if (below !== WALL && below.kind === "edge") ways = "he must leave with 1, to end alive";
  const result = chosen > cell ? `so he needs ${value}` : "but he needs 1 to be alive";
  return {
    inputs,
    boxes,
    now: [need],
    says: `At ${place(need)}, ${ways}. The cell ${effect(cell)}, ${result}. ${more}`,
    aside: `max(1, min(${below.text}, ${right.text}) − (${signed(cell)})) = ${value}`,
  };
}

/** The move towards the lower need, in words. @type {(inputs: Note[]) => string} */
function moveOf([below, right]) {
  if (below.value === right.value) return "right, as on every tie";
  return below.value < right.value ? "down" : "right";
}

/** @type {(inputs: Note[], boxes?: Box[]) => Account} */
const followed = (inputs, boxes) => ({
  inputs,
  boxes,
  says: `Down needs ${inputs[0].text} and right needs ${inputs[1].text}, so he goes ${moveOf(inputs)}.`,
});

/** @type {(need: Note) => Account} */
const pointed = (need) => filled(need, [], `Its bit says ${moveOf(need.inputs)}.`);

/** @type {(bit: Note) => Account} */
const obeyed = (bit) => ({
  inputs: [bit],
  says: `The bit at ${place(bit)} says ${bit.text}, so he goes that way.`,
});

/** @type {(need: Note, boxes: Box[]) => Account} */
const saved = (need, boxes) => ({
  now: [need],
  boxes,
  says: `The need at ${place(need)} is on a cut, so it is kept.`,
});

/** @type {(now: Note[], threads: number, boxes?: Box[]) => Account} */
const shared = (now, threads, boxes) => ({
  now,
  inputs: now.flatMap((need) => need.inputs),
  boxes,
  says: `It assumes ${plural(threads, "thread")}, and this step has work for ${now.length}. No cell of a step depends on another.`,
});

/** @type {(waiting: Note[]) => Account} */
function asked(waiting) {
  const now = waiting.slice(-1);
  const says = `It asks for the need at ${place(now[0])}, which is not known yet. That makes ${plural(waiting.length, "waiting call")}.`;
  return { now, dotted: [...waiting], says };
}

/** @type {(waiting: Note[], known: Note) => Account} */
const recalled = (waiting, known) => ({
  inputs: [known],
  dotted: [...waiting, known],
  says: `It asks for the need at ${place(known)} again, and remembers that it is ${known.value}. No cell is read.`,
});

/** The blocks that lead from a cell through each goal, the last goal first.
 * @type {(first: Cell, goals: Cell[]) => Box[]} */
const blocksFrom = (first, goals) =>
  goals.map((goal, index) => blockOf(goals[index + 1] ?? first, goal));

/** What Hirschberg holds, with an arrow to its crossing for each need above the middle row.
 * @type {(goals: Note[], needs: Note[], via: Note[]) => Note[][]} */
function labelled(goals, needs, via) {
  const arrows = via.flatMap((crossing, col) => {
    const { row } = needs[col];
    return crossing?.row > row ? note("via", row, col, crossing.col, `↓${crossing.col + 1}`) : [];
  });
  return [goals, needs, via, arrows];
}

/** @type {(goals: Note[], block: Box, middle: number, needs: Note[], via: Note[], col: number) =>
 * Account} */
function carried(goals, block, middle, needs, via, col) {
  const more = via[col]
    ? `In this block, he crosses at column ${via[col].col + 1}.`
    : "That holds only in this block.";
  return filled(needs[col], [...blocksFrom(block, goals), { ...block, bottom: middle }], more);
}

/** @type {(goals: Note[], knight: Cell, crossing: Note) => Account} */
const crossed = (goals, knight, crossing) => ({
  now: [crossing],
  boxes: blocksFrom(knight, goals),
  says: `So the route comes down into ${place(crossing)}. That leaves two smaller blocks, and the upper one comes first.`,
});

/** @type {(goals: Note[], block: Box, goal: Cell) => Account} */
const walked = (goals, block, goal) => ({
  boxes: [...blocksFrom(goal, goals), block],
  says: "A block of one row or one column leaves him no choice.",
});

/** A step of a binary search, with the range that is left.
 * @type {(says: string, dies: number, lives: number) => Account} */
const judged = (says, dies, lives) => ({
  says,
  aside: lives - dies > 1 ? `${dies} < answer ≤ ${lives}` : `answer = ${lives}`,
});

/** @type {(path: Cell[], lives: number) => Account} */
const bounded = (path, lives) => ({
  ...judged(`The dotted route does ${lives - 1} damage in all, so ${lives} is enough.`, 0, lives),
  dotted: path,
});

/** @type {(health: Note, guess: number, dies: number, lives: number) => Account} */
function played(health, guess, dies, lives) {
  const { inputs, chosen, cell, value } = health;
  const result = value > 0 ? `leaves him ${value}` : "kills him";
  const fate =
    chosen > 0
      ? `can enter ${place(health)} with at most ${chosen}. The cell ${effect(cell)}, which ${result}`
      : `cannot reach ${place(health)} alive`;
  return { ...judged(`Starting with ${guess}, he ${fate}.`, dies, lives), now: [health], inputs };
}

/** @type {(offered: Way[], now: Way[]) => Account} */
function kept(offered, now) {
  const dropped = offered.filter((way) => !now.includes(way));
  const list = (/** @type {Way[]} */ ways) => ways.map((way) => way.text).join(" ") || "none";
  return {
    now,
    inputs: offered.flatMap((way) => way.inputs),
    says: `At ${place(now[0])} it has ${plural(offered.length, "way")}, and keeps ${now.length}.`,
    aside: `keeps ${list(now)}\ndrops ${list(dropped)}`,
  };
}
