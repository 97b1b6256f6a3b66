// Whatever the page reads, the command reads as the same grid. pastes.json lists texts, each with
// its grid or with the words that the page's refusal must have.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { cells, click, cloned, lesson, paste } from "./browser.mjs";
import { between, series, sourceOf, take } from "./scripts.mjs";

const PASTES = JSON.parse(sourceOf("../tests/pastes.json"));
const { parseGrid } = take("parseGrid");

/** The grid that the command reads, as JSON without spaces, or else its error. */
function commandReads(input) {
  const { status, stdout, stderr } = spawnSync(process.env.DUNGEON, ["convert"], {
    input,
    encoding: "utf8",
  });
  return status === 0 ? stdout.replace(/\s/g, "") : stderr;
}

lesson("a paste is the command's grid, or is refused for its real cause", async (page) => {
  await page.goto(cloned());
  await click(page, "Edit grid");
  for (const [text, expected] of PASTES) {
    const before = await cells(page);
    await paste(page, text);
    const message = await page.locator("#draft").textContent();
    if (Array.isArray(expected)) {
      assert.deepEqual([await cells(page), message], [expected.join("_"), ""], text);
      assert.equal(commandReads(text), JSON.stringify(expected), text);
    } else {
      assert.ok(message.includes(expected), `${text}: ${message}`);
      assert.equal(await cells(page), before, text);
    }
  }
});

const pick = (...choices) => choices[between(0, choices.length - 1)];

/** Small numbers, which often look like a size, a header, an index or a total. */
function randomTable() {
  const [rows, cols, low] = [between(1, 4), between(1, 4), pick(-3, -1, 0, 1)];
  const grid = series(rows, () => series(cols, () => between(low, 3)));
  const names = pick(
    ["a", "b", "c", "d"],
    ["x", "y", "value", "kind"],
    ["west", "mid", "east", "far"],
  );
  const above = pick([], [], [names.slice(0, cols)], [[rows, cols]], [[rows]], [[1], [rows, cols]]);
  const mark = pick(" ", " ", ",", ", ", "\t", ";");
  return [...above, ...grid].map((fields) => fields.join(mark)).join("\n");
}

/** One of the listed pastes, with a few characters taken out. */
function damagedPaste() {
  const [text] = pick(...PASTES);
  const at = between(0, text.length);
  return text.slice(0, at) + text.slice(at + pick(1, 1, 2, 5, text.length));
}

for (const make of [randomTable, damagedPaste]) {
  test(`the command agrees with all that the page reads of ${make.name}`, () => {
    let read = 0;
    for (const text of new Set(series(600, make))) {
      let grid;
      try {
        grid = parseGrid(text);
      } catch (error) {
        assert.equal(error.constructor, Error, text);
        continue;
      }
      assert.equal(commandReads(text), JSON.stringify(grid), JSON.stringify(text));
      read++;
    }
    assert.ok(read > 50, `only ${read} were read`);
  });
}
