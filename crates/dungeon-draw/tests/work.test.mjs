// Nothing that a student has done is lost.

import assert from "node:assert/strict";
import { CLASSIC, cells, choose, click, cloned, lesson, marked, paste } from "./browser.mjs";
import { press, reads, square, textOf } from "./browser.mjs";

const CELLS = "-2,-3,3_-5,-10,1_10,30,-5";

lesson("one square after another can be typed over", async (page) => {
  await page.goto(cloned("grid=1,2_3,4"));
  for (const [index, typed] of ["-10", "5", "-20000", "7\n"].entries()) {
    await square(page, index).click();
    await page.keyboard.type(typed);
  }
  assert.equal(await cells(page), "-10,5_-20000,7");
});

lesson("Back and Forward keep a score and a route, but a link brings its own", async (page) => {
  await page.goto(cloned(`${CLASSIC}&tab=test`));
  await click(page, "Your route");
  await click(page, "Test yourself");
  await page.keyboard.type("6\n1\n1\n5\n11\n6\n2\n5\n7\n");
  await click(page, "Your route");
  await press(page, "ArrowDown", "ArrowDown");
  await page.goBack();
  await page.goBack();
  await reads(page, ".says", /dies at row 2, column 1/);
  await page.goBack();
  await reads(page, ".says", /You got 9 of 9/);

  await click(page, "Edit grid");
  await click(page, "Random");
  await reads(page, ".says", /Question 1 of 9/);
  await page.goBack();
  await reads(page, ".says", /You got 9 of 9/);
  await page.goto(cloned(`${CLASSIC}&tab=test&marks=11`));
  await reads(page, ".says", /Question 3 of 9/);
  await page.goBack();
  await reads(page, ".says", /You got 9 of 9/);
});

lesson("a wrong method swaps the grid only when asked", async (page) => {
  await page.goto(cloned("grid=-1,-2&tab=mistake"));
  await square(page, 1).click();
  await page.keyboard.type("-3\n");
  await reads(page, ".says", /answers 5, and the least health is 5. It happens to be right/);
  assert.equal(await cells(page), "-1,-3");
  await click(page, "Use a grid where it fails");
  await reads(page, ".says", /answers 2, and the least health is 1. At row 2, column 3/);
  assert.deepEqual(await marked(page, "fault"), [5]);
  await page.goBack();
  assert.equal(await cells(page), "-1,-3");
});

lesson("the self-test's square takes the answer, and a double click is one click", async (page) => {
  await page.goto(cloned(`${CLASSIC}&tab=test`));
  await page.locator("td.now").click();
  await page.keyboard.type("6\n");
  await reads(page, "#feedback", /^Right/);
  assert.equal(await cells(page), CELLS);
  await page.getByRole("button", { name: "Show me" }).dblclick();
  await reads(page, ".says", /Question 3 of 9/);
});

lesson("a grid that shrinks and grows again has its cells back", async (page) => {
  await page.goto(cloned(CLASSIC));
  await click(page, "Edit grid");
  for (const [key, expected] of [
    ["ArrowDown", "-2,-3_-5,-10"],
    ["ArrowUp", CELLS],
  ]) {
    for (const side of ["Rows", "Columns"]) await page.getByLabel(side, { exact: true }).press(key);
    assert.equal(await cells(page), expected);
  }
});

lesson("a refused paste stays with its reason until it is discarded", async (page) => {
  const editor = async () => [
    await page.locator("#text").inputValue(),
    await textOf(page, "#draft"),
  ];
  await page.goto(cloned(CLASSIC));
  await click(page, "Edit grid");
  await paste(page, "[[1,2],[3]]");
  await click(page, "One step forward");
  await click(page, "Random");
  await page.goBack();
  await choose(page, "Examples", "A potion too late");
  assert.deepEqual(await editor(), ["[[1,2],[3]]", "Row 2 has 1 cell, but row 1 has 2."]);
  await click(page, "Discard");
  assert.deepEqual(await editor(), ["[[0, -9, 50],\n [-1, -1, -1]]", ""]);
});

lesson("typed text is used when it is whole, as one step of the history", async (page) => {
  await page.goto(cloned(CLASSIC));
  await click(page, "Edit grid");
  await page.locator("#text").selectText();
  await page.keyboard.type("-1 -2 -3\n-4 -5 -60");
  assert.equal(await cells(page), CELLS);
  await click(page, "Use text");
  assert.equal(await cells(page), "-1,-2,-3_-4,-5,-60");
  await page.goBack();
  assert.equal(await cells(page), CELLS);
});
