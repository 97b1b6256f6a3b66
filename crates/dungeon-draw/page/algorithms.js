// The algorithms. The page shows this very source, less the yields, so its lines are kept short.
//
// Each yield is one line, and reports the line just above it. It gives a label, by which listingOf
// knows that line, every note that is held, in lists of any depth, and an account of what was done.
// An algorithm returns the least health, or the knight if it has led him along a best route.

/* global Knight, backward, batches, best, bit, blockOf, call, cellsOf, cheapestFirst, diagonals,
   exitRow, forward, inStep, inside, isOnCut, neighbours, pieces, richerThanAllBefore, startWith,
   walled, walls -- rules.js */
/* global asked, bounded, carried, crossed, filled, followed, judged, kept, labelled, obeyed,
   played, pointed, recalled, saved, shared, walked -- reports.js */
/* exported bisect, bits, checkpoint, diagonal, frontier, hirschberg, memo, rolling, table,
   wavefront */

/** @typedef {[label: string, holds: unknown, account: Account]} Labelled */
/** @typedef {{ threads: number, tile: number[], k: number }} Settings */
/** @typedef {Generator<Labelled, number | Knight>} Running */
/** @typedef {(dungeon: Dungeon, settings: Settings) => Running} Strategy */

/** @type {Strategy} */
function* table({ rows, cols, exit, need, knight }) {
  const needs = walled(exit);
  for (const row of backward(rows)) {
    for (const col of backward(cols)) {
      const below = needs[row + 1][col];
      const right = needs[row][col + 1];
      // max(1, min(below, right) - cell)
      needs[row][col] = need(row, col, below, right);
      yield ["fill", needs, filled(needs[row][col])];
    }
  }
  while (!knight.arrived) {
    const [below, right] = neighbours(needs, knight);
    knight.move(best(below, right));
    yield ["move", needs, followed([below, right])];
  }
  return knight;
}

/** @type {Strategy} */
function* rolling({ rows, cols, exit, need }) {
  const needs = exitRow(exit);
  for (const row of backward(rows)) {
    for (const col of backward(cols)) {
      // needs[col] is still the need below.
      needs[col] = need(row, col, needs[col], needs[col + 1]);
      yield ["fill", needs, filled(needs[col])];
    }
  }
  return needs[0].value;
}

/** @type {Strategy} */
function* diagonal({ rows, cols, exit, need }, { threads }) {
  let last = [...walls(rows), exit]; // a diagonal, by row
  for (const cells of diagonals(rows, cols)) {
    const next = walls(rows + 1);
    /** @type {(cell: Cell) => Note} */
    const fill = ({ row, col }) => (next[row] = need(row, col, last[row + 1], last[row]));
    for (const batch of batches(cells, threads)) {
      const needs = batch.map(fill); // one thread each
      yield ["fill", [last, next], shared(needs, threads)];
    }
    last = next;
  }
  return last[0].value;
}

/** @type {Strategy} */
function* wavefront({ rows, cols, exit, need }, { threads, tile }) {
  const below = exitRow(exit);
  const right = walls(rows);
  /** @type {(cell: Cell) => Note} */
  const fill = ({ row, col }) => {
    below[col] = need(row, col, below[col], right[row]);
    return (right[row] = below[col]);
  };
  for (const tiles of diagonals(rows, cols, tile)) {
    for (const batch of batches(tiles, threads)) {
      for (const cells of inStep(batch)) {
        const needs = cells.map(fill); // a thread for each tile
        yield ["fill", [below, right], shared(needs, threads, batch)];
      }
    }
  }
  return below[0].value;
}

/** @type {Strategy} */
function* memo({ exit, need }) {
  const needs = walled(exit);
  /** @type {Note[]} */
  const waiting = [];
  /** @type {(row: number, col: number) => Generator<Labelled, Note>} */
  function* ask(row, col) {
    const known = needs[row][col];
    if (known?.kind === "edge") return known;
    if (known) {
      yield ["recall", [needs, waiting], recalled(waiting, known)];
      return known;
    }
    waiting.push(call(row, col));
    yield ["ask", [needs, waiting], asked(waiting)];
    const below = yield* ask(row + 1, col);
    const right = yield* ask(row, col + 1);
    waiting.pop();
    needs[row][col] = need(row, col, below, right);
    yield ["fill", [needs, waiting], { ...filled(needs[row][col]), dotted: [...waiting] }];
    return needs[row][col];
  }
  const first = yield* ask(0, 0);
  return first.value;
}

/** @type {Strategy} */
function* bits({ rows, cols, exit, need, knight }) {
  const needs = exitRow(exit);
  /** @type {Note[]} */
  const downs = [];
  for (const row of backward(rows)) {
    for (const col of backward(cols)) {
      const [below, right] = [needs[col], needs[col + 1]];
      needs[col] = need(row, col, below, right);
      downs[row * cols + col] = bit(row, col, best(below, right));
      yield ["fill", [needs, downs], pointed(needs[col])];
    }
  }
  while (!knight.arrived) {
    const down = downs[knight.row * cols + knight.col];
    knight.move(down.value ? "D" : "R");
    yield ["move", downs, obeyed(down)];
  }
  return knight;
}

/** @type {Strategy} */
function* hirschberg({ exit, need, knight }) {
  const goals = [exit]; // cells that the route enters from above
  while (goals.length > 0) {
    const goal = goals[goals.length - 1];
    const block = blockOf(knight, goal);
    if (goal.row === knight.row + 1 || goal.col === knight.col) {
      goals.pop();
      knight.goTo(goal);
      yield ["move", goals, walked(goals, block, goal)];
      continue;
    }
    const middle = Math.floor((knight.row + goal.row) / 2);
    const needs = exitRow(goal);
    /** @type {Note[]} */
    let via = []; // where each best route enters the middle row
    for (const row of backward(block.bottom, block.row)) {
      for (const col of backward(block.end, block.col)) {
        const [below, right] = [needs[col], needs[col + 1]];
        if (best(below, right) === "R") via[col] = via[col + 1];
        needs[col] = need(row, col, below, right);
        yield ["fill", labelled(goals, needs, via), carried(goals, block, middle, needs, via, col)];
      }
      if (row === middle) via = [...needs];
    }
    goals.push(via[knight.col]);
    yield ["split", goals, crossed(goals, knight, via[knight.col])];
  }
  return knight;
}

/** @type {Strategy} */
function* checkpoint({ rows, cols, exit, need, knight }, { k }) {
  const tiles = pieces(rows, cols, k);
  const cuts = walled(exit);
  const line = exitRow(exit);
  for (const row of backward(rows)) {
    for (const col of backward(cols)) {
      line[col] = need(row, col, line[col], line[col + 1]);
      yield ["fill", [cuts, line], filled(line[col], tiles)];
      if (!isOnCut(tiles, row, col)) continue;
      cuts[row][col] = line[col];
      yield ["keep", [cuts, line], saved(line[col], tiles)];
    }
  }
  for (const tile of tiles) {
    if (!inside(tile, knight)) continue;
    const needs = cuts.map((kept) => [...kept]);
    for (const { row, col } of cellsOf(tile, knight)) {
      const [below, right] = neighbours(needs, { row, col });
      needs[row][col] = need(row, col, below, right);
      yield ["refill", needs, filled(needs[row][col], [tile], "This is its second time.")];
    }
    while (inside(tile, knight) && !knight.arrived) {
      const [below, right] = neighbours(needs, knight);
      knight.move(best(below, right));
      yield ["move", needs, followed([below, right], [tile])];
    }
  }
  return knight;
}

/** @type {Strategy} */
function* bisect({ grid, rows, cols, exit, cell, play }) {
  const { path } = new Knight(grid).goTo(exit);
  let dies = 0;
  let lives = 1;
  for (const { row, col } of path) lives -= Math.min(0, cell(row, col));
  yield ["bound", [], bounded(path, lives)];
  while (lives - dies > 1) {
    const guess = Math.floor((dies + lives) / 2);
    /** @type {Note[]} */
    const healths = [startWith(guess)];
    for (const row of forward(rows)) {
      for (const col of forward(cols)) {
        healths[col] = play(row, col, healths[col], healths[col - 1]);
        yield ["play", healths, played(healths[col], guess, dies, lives)];
      }
    }
    if (healths[cols - 1].value > 0) {
      lives = guess;
      yield ["lives", healths, judged(`So ${guess} is enough.`, dies, lives)];
    } else {
      dies = guess;
      yield ["dies", healths, judged(`So ${guess} is too little.`, dies, lives)];
    }
  }
  return lives;
}

/** @type {Strategy} */
function* frontier({ rows, cols, extend }) {
  const ways = [[startWith(1)]];
  for (const row of forward(rows)) {
    for (const col of forward(cols)) {
      const offered = extend(row, col, ways[col], ways[col - 1]);
      offered.sort(cheapestFirst);
      ways[col] = offered.filter(richerThanAllBefore);
      yield ["keep", ways, kept(offered, ways[col])];
    }
  }
  return ways[cols - 1][0].value;
}
