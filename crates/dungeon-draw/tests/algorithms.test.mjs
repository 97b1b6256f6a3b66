// Holds the lesson's algorithms to the real strategies, and what they say to what is true.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { between, series, take } from "./scripts.mjs";

const { STRATEGIES, MISTAKES, Knight, record, laneOf } = take(
  "STRATEGIES, MISTAKES, Knight, record, laneOf",
);

const RANGES = [
  [-9, 5],
  [-1, 1],
  [-30, 30],
  [-(2 ** 31), 2 ** 31 - 1],
];
const SHAPES = [
  ...series(36, (index) => [1 + (index % 6), 1 + Math.floor(index / 6)]),
  [7, 13],
  [13, 7],
  [2, 40],
  [40, 2],
];
const GRIDS = [
  ...RANGES.flatMap((range) => SHAPES.map((shape) => [range, shape])),
  [RANGES[0], [16, 16]],
  [RANGES[0], [24, 24]],
].map(([[low, high], [rows, cols]]) => series(rows, () => series(cols, () => between(low, high))));
const SIXTEEN = GRIDS.at(-2);
GRIDS.push(...Object.values(MISTAKES).map(({ counterexample }) => counterexample));

const settings = () => ({
  threads: between(1, 5),
  tile: [between(1, 4), between(1, 4)],
  k: between(2, 5),
});

/** The command's line of JSON for each grid. */
function dungeon(...args) {
  const input = GRIDS.map((grid) => JSON.stringify(grid)).join("\n");
  const lines = execFileSync(process.env.DUNGEON, [...args, "--json"], { input, encoding: "utf8" })
    .trim()
    .split("\n");
  assert.equal(lines.length, GRIDS.length);
  return lines.map((line) => JSON.parse(line));
}

const movesOf = (path) =>
  path
    .slice(1)
    .map((cell, index) => (cell.row > path[index].row ? "D" : "R"))
    .join("");
const ROUTERS = ["table", "bits", "hirschberg", "checkpoint"];
const REAL = { checkpoint: "checkpoint:k=2:leaf=2", wavefront: "wavefront:tile=2x3" };
const EXPLAINED = dungeon("explain", "--mistake", Object.keys(MISTAKES).join());

for (const name of Object.keys(STRATEGIES)) {
  const runs = GRIDS.map((grid) => record(grid, name, settings()));
  const flags = ["-s", REAL[name] ?? name, ...(ROUTERS.includes(name) ? ["--route"] : [])];
  const each = (check) =>
    GRIDS.forEach((grid, index) => check(runs[index], index, JSON.stringify(grid)));

  test(`${name} gives the real strategy's answer, and its route if it has one`, () => {
    const real = dungeon("solve", ...flags);
    each(({ answer, end }, index, grid) => {
      assert.equal(answer, real[index].min_health, grid);
      assert.equal(movesOf(end.route), real[index].route ?? "", grid);
    });
  });

  // The real checkpoint cuts its tiles again, as the page says.
  if (name !== "checkpoint") {
    test(`${name} reads as many cells as the real strategy`, () => {
      const real = dungeon("explain", ...flags);
      each(({ end }, index, grid) =>
        assert.equal(end.reads, real[index].strategies[0].cells_read, grid),
      );
    });
  }

  test(`${name} shows true needs and whole sentences, and marks a statement`, () => {
    each((run, index, grid) => {
      run.steps.forEach(({ now = [] }, at) => {
        const { says, aside, code, line } = laneOf(run, at);
        assert.doesNotMatch(`${says} ${aside ?? ""}`, /undefined|NaN|Infinity|null/, grid);
        assert.match(code[line], at ? /;( \/\/.*)?$|if \(known\)/ : /^function/, grid);
        assert.doesNotMatch(code.join(), /yield|@type/);
        // Hirschberg's needs count only the routes within a block.
        const needs = now.filter(({ kind }) => kind === "need" && name !== "hirschberg");
        for (const { row, col, value } of needs)
          assert.equal(value, EXPLAINED[index].needs[row][col], grid);
      });
    });
  });
}

test("a step of a wavefront has a cell for each thread at most, and none depends on another", () => {
  for (const grid of GRIDS) {
    for (const name of ["diagonal", "wavefront"]) {
      const chosen = settings();
      for (const { now = [], inputs } of record(grid, name, chosen).steps) {
        assert.ok(now.length <= chosen.threads);
        assert.ok(!now.some((need) => inputs.includes(need)));
      }
    }
  }
});

test("each algorithm holds what its idea promises", () => {
  const peakAndRoute = (name) => {
    const { end, hasRoute } = record(SIXTEEN, name, { threads: 4, tile: [4, 4], k: 2 });
    return [end.peak / 64, hasRoute];
  };
  assert.deepEqual(peakAndRoute("table"), [16 * 16, true]);
  assert.deepEqual(peakAndRoute("rolling"), [16, false]);
  assert.deepEqual(peakAndRoute("bisect"), [16, false]);
  assert.deepEqual(peakAndRoute("bits"), [16 + (16 * 16) / 64, true]);
  assert.deepEqual(peakAndRoute("diagonal"), [16 + 15, false]);
  assert.deepEqual(peakAndRoute("checkpoint"), [16 + 15 + 8 * 8, true]);
  assert.ok(peakAndRoute("hirschberg")[0] <= 3 * 16);
  assert.ok(peakAndRoute("memo")[1]);
});

test("a wrong method fails as the command says, and the route that it drops does win", () => {
  Object.entries(MISTAKES).forEach(([name, { counterexample, tryOn }], which) => {
    assert.deepEqual(counterexample, EXPLAINED[0].mistakes[which].counterexample);
    let failures = 0;
    GRIDS.forEach((grid, index) => {
      const { answer, fault, held, route } = tryOn(grid);
      const real = EXPLAINED[index].mistakes[which];
      const ways = held.map(({ sum, value }) => [sum, value]);
      assert.deepEqual(
        [answer, fault ? [fault.row, fault.col] : null, ways],
        [real.answer, real.fault, real.values.flat(2)],
      );
      if (!fault) return;
      failures++;
      const knight = new Knight(grid).move(movesOf(route));
      assert.deepEqual([knight.arrived, knight.cost], [true, EXPLAINED[index].min_health]);
    });
    assert.ok(failures > 0, name);
  });
});

test("the checkpoints cut each side into as many pieces as were asked for", () => {
  for (const grid of GRIDS) {
    for (const k of [2, 3, 4, 6]) {
      const { boxes } = record(grid, "checkpoint", { k }).steps[1];
      assert.equal(boxes.length, Math.min(k, grid.length) * Math.min(k, grid[0].length));
    }
  }
});
