// Each tab and control does its job, on the page of a clone and on one that the command wrote.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  CLASSIC,
  cloned,
  dungeon,
  file,
  folder,
  lesson,
  packed,
  random,
  written,
} from "./browser.mjs";
import { choose, click, focused, marked, notes, press, reads, square, textOf } from "./browser.mjs";

const EXAMPLE = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";

lesson("the keys step through the table, and then the knight walks", async (page) => {
  await page.goto(cloned(CLASSIC));
  await press(page, ...Array(6).fill("ArrowRight"), "ArrowLeft");
  await reads(
    page,
    ".says",
    /row 2, column 2, down needs 1 and right needs 5.*takes 10, so he needs 11/,
  );
  await reads(page, ".aside", /^max\(1, min\(1, 5\) − \(−10\)\) = 11$/);
  await reads(page, "mark", /needs\[row\]\[col\] = need\(/);
  assert.deepEqual([await marked(page, "now"), await marked(page, "input")], [[4], [5, 7]]);
  await press(page, "End");
  assert.equal(await notes(page), "7 5 2 6 11 5 1 1 6");
  assert.equal(
    await page.locator(".route").first().getAttribute("points"),
    "0.5,0.5 1.5,0.5 2.5,0.5 2.5,1.5 2.5,2.5",
  );
});

lesson("it plays, pauses, and stops at the end", async (page) => {
  await page.clock.install();
  await page.goto(cloned(`${CLASSIC}&speed=1`));
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await press(page, "Space");
  await page.clock.runFor(2500);
  await click(page, "Pause");
  await page.clock.runFor(20_000);
  await reads(page, "#count", /^\s*3 \/ 14$/);
  await click(page, "Play");
  await page.clock.runFor(20_000);
  await reads(page, "footer", /Play[^]*14 \/ 14/);
});

lesson("each strategy shows its own idea", async (page) => {
  const ideas = [
    ["rolling", 5, ". . . . 11 5 1 . .", /he needs 11/],
    ["diagonal", 3, ". . 2 . 11 5 1 1 .", /assumes 4 threads, and this step has work for 3/],
    ["wavefront", 2, ". . . . . 5 . 1 .", /assumes 4 threads, and this step has work for 2/],
    ["memo", 3, "? . . ? . . ? . .", /3 waiting calls/],
    ["bits", 10, ". . . . . . . . .", /bit at row 1, column 1 says →/],
    ["hirschberg", 10, ". . . . . 5 . . .", /comes down into row 2, column 3/],
    ["checkpoint&k=2", 14, "7 5 2 6 11 5 . 1 .", /he needs 7/],
    ["bisect", 11, ". . . . . . ✕ ✕ ✕", /So 5 is too little/],
    ["frontier", 6, ". . . −7/8 −15/16 −1/6 . . .", /it has 2 ways, and keeps 1/],
  ];
  for (const [strategy, step, held, sentence] of ideas) {
    await page.goto(cloned(`${CLASSIC}&strategy=${strategy}&step=${step}`));
    await reads(page, ".says", sentence);
    assert.equal(await notes(page), held, strategy);
  }
});

lesson("two strategies end in a verdict", async (page) => {
  await page.goto(cloned(`${CLASSIC}&tab=compare`));
  await reads(page, "#verdict", /^$/);
  await page.getByLabel("Strategy").last().selectOption("bisect");
  await page.getByLabel("Strategy").last().press("ArrowRight");
  await reads(page, "#count", /^\s*1 \//);
  await page.getByRole("slider").press("End");
  await reads(
    page,
    "#verdict",
    /^Table kept more: 576 bits, against 192. Binary search read more: 41 cells, against 14. Binary search took more: 42 steps, against 14. Table alone can still find the route.$/,
  );
});

lesson("the grid can be edited in every way, and a bad entry loses nothing", async (page) => {
  await page.goto(cloned(`${CLASSIC}&step=end`));
  await square(page, 0).click();
  await page.keyboard.type("-12\n");
  await reads(page, ".says", /least health is 17/);
  await square(page, 4).click();
  const [box, under] = [
    await page.locator("#entry").boundingBox(),
    await square(page, 4).boundingBox(),
  ];
  assert.ok(Math.hypot(box.x - under.x, box.y - under.y) < 2);
  await page.keyboard.type("<b>x\n");
  await reads(page, "#alert", /^At row 2, column 2, “<b>x” is not a plain whole number/);
  await square(page, 0).click();
  await press(page, "5", "Escape");
  await reads(page, ".says", /least health is 17/);

  await click(page, "Edit grid");
  const text = page.getByLabel("The grid");
  await text.fill("[[-1,-2],[-3]]");
  await click(page, "Use text");
  await reads(page, "#draft", /Row 2 has 1 cell/);
  assert.equal(await text.inputValue(), "[[-1,-2],[-3]]");
  await reads(page, ".says", /least health is 17/);
  await text.fill("[[-1,-2],[-3,0]]");
  await click(page, "Use text");
  assert.equal(await notes(page), "4 3 4 1");

  for (const side of ["Rows", "Columns"]) {
    await page.getByLabel(side, { exact: true }).fill("24");
    await press(page, "Enter");
  }
  const resized = await text.inputValue();
  assert.match(resized, /^\[\[-1, -2(, -?\d){22}\],\n \[-3, 0/);
  await click(page, "Random");
  assert.notEqual(await text.inputValue(), resized);
  assert.equal(await page.locator(".board td").count(), 24 * 24);
  await page.goBack();
  assert.equal(await text.inputValue(), resized);
  await page.getByLabel("Examples").selectOption("The classic");
  await reads(page, ".says", /least health is 7/);
});

lesson("reload, Back and a link return to the same place", async (page) => {
  await page.goto(cloned(CLASSIC));
  await click(page, "Side by side");
  await page.getByLabel("Strategy").last().selectOption("wavefront");
  await page.getByLabel("Threads").last().selectOption("2");
  await click(page, "One step forward");
  await click(page, "One step forward");
  const [link, place] = [page.url(), await textOf(page, "body")];
  await page.reload();
  assert.equal(await textOf(page, "body"), place);
  await click(page, "Your route");
  await page.goBack();
  assert.equal(await textOf(page, "body"), place);
  await page.goto("about:blank");
  await page.goto(link);
  assert.equal(await textOf(page, "body"), place);
});

lesson("a damaged link still opens", async (page) => {
  await page.goto(cloned("grid=1,2_3&tab=nowhere&strategy=%22]&step=-4&k=0"));
  await reads(page, "#alert", /Row 2 has 1 cell/);
  await reads(page, "#count", /^\s*0 \//);
});

lesson("both wrong methods fail on the first grid, and follow an edit", async (page) => {
  await page.goto(cloned());
  await click(page, "Why forward fails");
  await reads(page, ".says", /Here it answers 12, and the least health is 9/);
  await choose(page, "Wrong method", "lowest-need");
  await reads(page, ".says", /Here it answers 15, and the least health is 9/);
  await square(page, 0).click();
  await page.keyboard.type("-12\n");
  await reads(page, ".says", /Here it answers 25, and the least health is 19/);
});

lesson("a student's route shows where the least health fails", async (page) => {
  await page.goto(cloned(`${CLASSIC}&tab=route`));
  await square(page, 6).click();
  await press(page, "ArrowRight", "ArrowRight");
  await reads(
    page,
    ".says",
    /least health, 7, he dies at row 2, column 1. Your route takes 8 to start. A best route, →→↓↓, is dotted/,
  );
  assert.deepEqual(await marked(page, "fault"), [3]);
  await square(page, 2).click();
  await click(page, "Down ↓");
  await press(page, "ArrowDown");
  await reads(page, ".says", /No route takes less/);
  assert.equal(await notes(page), "5 2 5 . . 6 . . 1");
});

lesson(
  "the self-test works by keyboard alone, and survives a look at another tab",
  async (page) => {
    async function answer(guess, reply) {
      await page.keyboard.type(`${guess}\n`);
      await reads(page, "#feedback", reply);
    }
    await page.goto(cloned(CLASSIC));
    await press(page, ...Array(5).fill("Tab"), "Enter");
    assert.equal(await page.locator("footer").isVisible(), false);
    await press(page, "End", "ArrowRight");
    assert.equal(await notes(page), ". . . . . . . . ?");
    await answer("six", /whole number/);
    await answer("5", /leaves him 0, so he dies/);
    await answer("6", /^Right/);
    await answer("-24", /at least 1/);
    await answer("36", /could enter with less/);
    await answer("1", /^Right/);
    await click(page, "Show me");
    assert.equal(await focused(page), "guess");

    await click(page, "Step through");
    await page.reload();
    await click(page, "Test yourself");
    for (const need of [5, 11, 6, 2, 5, 7]) await answer(need, /^Right/);
    await reads(page, ".says", /You got 6 of 9/);
    await press(page, "Enter");
    await reads(page, ".says", /Question 1 of 9/);
    assert.equal(await focused(page), "guess");
  },
);

lesson("a written page is one file, and opens on what the flags ask for", async (page) => {
  await page.goto(written(EXAMPLE, "-s", "checkpoint:k=5,wavefront:tile=1x3"));
  assert.doesNotMatch(readFileSync(file, "utf8"), /<script src=|<link /);
  const menus = await page
    .locator(".lane select:visible")
    .evaluateAll((menus) => menus.map((menu) => menu.value));
  assert.deepEqual(menus, ["checkpoint", "5", "wavefront", "4", "1x3"]);
  await page.goto(written(EXAMPLE, "--moves", "DDRR"));
  await reads(page, ".says", /Your route takes 8/);
  await page.goto(written(EXAMPLE, "--mistake", "zero-health,best-sum"));
  await reads(page, ".says", /Here it answers 6, and the least health is 7. At row 3, column 3/);
  await page.goto(written(EXAMPLE, "-s", "simd"));
  await reads(page, "#real table", /simd/);
});

lesson("every known mistake is shown on a grid where it fails", async (page) => {
  const names = /--mistake <[^]*?values:\s+([^\]]*)/
    .exec(dungeon("explain", "--help"))[1]
    .split(/,\s+/);
  await page.goto(written("[[1]]", "--mistake", names.join()));
  for (const name of names) {
    await page.getByRole("combobox", { name: "Wrong method" }).selectOption(name);
    if (await page.locator("#swap").isVisible()) await click(page, "Use a grid where it fails");
    const [, wrong, right] = /it answers (\S+), and the least health is (\d+)/.exec(
      await textOf(page, ".says"),
    );
    assert.notEqual(wrong, right, name);
  }
});

lesson("the real code's tab has the command's figures, at any size", async (page) => {
  for (const size of ["16", "300x200"]) {
    writeFileSync(join(folder, "grid.json"), random(size));
    const picks = "table,rolling,checkpoint:k=2:leaf=4,squeeze";
    const { strategies } = JSON.parse(
      dungeon("explain", "grid.json", "--route", "-s", picks, "--json", "--html", file),
    );
    await page.goto(pathToFileURL(file).href);
    await click(page, "Real code");
    const rows = (await page.locator("#real tr").allInnerTexts())
      .slice(1)
      .map((row) => row.split("\t"));
    assert.deepEqual(
      rows.map((row) => row[1]),
      ["route", "answer", "route", "answer"],
    );
    rows.forEach(([, , read, , again, never, heap], index) => {
      const { cells_read, read_again, never_read, peak_bytes } = strategies[index];
      assert.deepEqual([read, again, never].map(Number), [cells_read, read_again, never_read]);
      const bytes = parseFloat(heap) * (heap.endsWith("kB") ? 1000 : 1);
      assert.ok(Math.abs(bytes - peak_bytes) <= peak_bytes / 200, `${heap} for ${peak_bytes}`);
    });
    assert.ok(await page.locator("#real img").evaluate((image) => image.naturalWidth > 0));
    assert.ok(statSync(file).size < 1e6);
  }
  await reads(page, "#real p", /300 × 200 .* too large for the other tabs/);
});

lesson("on a large grid, a mistake and a route are told in words", async (page) => {
  const grid = JSON.stringify([Array(50).fill(-1)]);
  await page.goto(written(grid, "--mistake", "zero-health", "--moves", "R".repeat(49)));
  await reads(
    page,
    "#real",
    /zero-health answers 50. At row 1, column 50[^]*Your route takes 51 to start/,
  );
});

lesson("what the command gives the page stays text", async (page) => {
  const text = "</script><img src=x onerror=fail()>&amp;";
  const url = written(EXAMPLE, "-s", "simd");
  const escaped = JSON.stringify(text).replaceAll("<", "\\u003c");
  writeFileSync(
    file,
    readFileSync(file, "utf8")
      .replace('"notes":[', `"notes":[${escaped}`)
      .replace('"table":[["strategy"', `"table":[[${escaped}`),
  );
  await page.goto(url);
  assert.deepEqual(
    [await textOf(page, "#real th"), await textOf(page, "#real table + p")],
    [text, text],
  );
});

lesson("it follows a dark theme", async (page) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto(cloned());
  assert.equal(await paper(), "rgb(251, 250, 247)");
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await paper(), "rgb(22, 25, 30)");
});

lesson(
  "the manual's screenshot has the whole table beside the checkpoints",
  async (page) => {
    await page.goto(cloned(`${packed(random("8"))}&tab=compare&strategy2=checkpoint&step=100`));
    await reads(page, ".lane:last-child .says", /second time/);
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  },
  { deviceScaleFactor: 1.5 },
);
