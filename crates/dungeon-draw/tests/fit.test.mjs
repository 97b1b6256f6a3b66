// Up to 8x8, boards, sentences and controls are wholly in view.

import assert from "node:assert/strict";
import { choose, click, cloned, lesson, packed, paste, random, written } from "./browser.mjs";
import { take } from "./scripts.mjs";

const { STRATEGIES, record } = take("STRATEGIES, record");
const GRID = random("8");
const EIGHT = packed(GRID);

/** What a student could not see or read, as seen from inside the page. */
function discomforts() {
  const found = [];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  for (const part of shown("html, main, header, footer, #editor, .lane, .board, .words, #real")) {
    const isCut =
      part.scrollWidth > part.clientWidth ||
      (part.id !== "real" && part.scrollHeight > part.clientHeight);
    if (isCut)
      found.push(`cut off: ${part.className || part.tagName} ${part.innerText.slice(0, 200)}`);
  }
  for (const square of shown(".sheet td")) {
    const isCut =
      square.scrollWidth > square.clientWidth || square.scrollHeight > square.clientHeight + 1;
    if (isCut) found.push(`overfull: ${square.outerHTML}`);
  }
  for (const sheet of shown(".sheet")) {
    if (sheet.clientHeight < 100) found.push(`a board of ${sheet.clientHeight}px`);
  }
  return found;
}

/** The step of an algorithm that has the most to say. */
function wordiestStep(name) {
  const { steps } = record(JSON.parse(GRID), name, { threads: 4, tile: [2, 2], k: 3 });
  const lengths = steps.map(({ says, aside = "" }) => says.length + aside.length);
  return lengths.indexOf(Math.max(...lengths));
}

// The last is 1280x720 at 200% zoom.
for (const [width, height] of [
  [1280, 720],
  [375, 667],
  [640, 360],
]) {
  const sized = (name, use) =>
    lesson(`at ${width}x${height} ${name}`, use, { viewport: { width, height } });
  const fits = async (page) => assert.deepEqual(await page.evaluate(discomforts), [], page.url());

  sized("every algorithm fits, alone and side by side", async (page) => {
    for (const name of Object.keys(STRATEGIES)) {
      for (const step of [0, wordiestStep(name), "end"]) {
        for (const tab of ["learn", "compare"]) {
          await page.goto(
            cloned(`${EIGHT}&strategy=${name}&strategy2=${name}&tab=${tab}&step=${step}`),
          );
          await fits(page);
        }
      }
    }
  });

  sized("the other tabs fit, and so does the answer under the editor", async (page) => {
    for (const place of [
      "tab=mistake",
      "tab=route&moves=DDDDDDDRRRRRRR",
      "tab=test&marks=1111111111",
      "tab=test&marks=111",
    ]) {
      await page.goto(cloned(`${EIGHT}&${place}`));
      await fits(page);
    }
    await click(page, "Show me");
    await fits(page);
    await page.goto(cloned(`${EIGHT}&step=end`));
    await click(page, "Edit grid");
    await fits(page);
    await click(page, "Side by side");
    await fits(page);
    await click(page, "Step through");
    await paste(page, "3 2\n1 1\n1 1\n1 1");
    await fits(page);
    await page.goto(written(GRID));
    await click(page, "Real code");
    await fits(page);
  });

  sized("long ways do not shrink the cells", async (page) => {
    await page.goto(cloned(`${EIGHT}&tab=compare&strategy=table&strategy2=frontier`));
    const [beside, own] = await page
      .locator(".board tr:first-child td:first-child span")
      .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell).fontSize));
    assert.equal(own, beside);
  });

  sized("the player keeps its shape", async (page) => {
    await page.goto(cloned(EIGHT));
    await choose(page, "Strategy", "memo");
    const shape = () =>
      page
        .locator("footer > *")
        .evaluateAll((parts) => parts.map((part) => [part.offsetLeft, part.offsetTop]));
    const first = await shape();
    await page.getByRole("slider").fill("100");
    assert.deepEqual(await shape(), first);
  });
}
