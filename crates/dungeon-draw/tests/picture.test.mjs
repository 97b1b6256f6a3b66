// The picture, the code and the words tell one story.

import assert from "node:assert/strict";
import {
  CLASSIC,
  choose,
  click,
  cloned,
  lesson,
  marked,
  press,
  reads,
  textOf,
} from "./browser.mjs";

/** What the first lane shows at each step, as seen from inside the page. */
function everyStep() {
  const lane = document.querySelector(".lane");
  const all = (selector) => [...lane.querySelectorAll(selector)];
  const text = (selector) => lane.querySelector(selector).innerText;
  const { max } = document.querySelector("#slider");
  return Array.from({ length: Number(max) + 1 }, () => {
    const bold = all("td :is(b, i)").filter((part) => getComputedStyle(part).fontWeight > 400);
    const shown = {
      idea: text(".idea"),
      says: text(".says"),
      aside: text(".aside"),
      line: text("mark"),
      bits: Number(/Bits held: (\d+)/.exec(text(".figures"))[1]),
      numbers: bold.flatMap((part) => part.textContent.match(/\S+/g) ?? []).length,
      arrows: all("td.bit i").filter((part) => part.textContent).length,
      filled: all("td.held").length,
      boxes:
        lane
          .querySelector(".boxes")
          .getAttribute("d")
          .match(/M[^M]*/g) ?? [],
    };
    document.querySelector("#next").click();
    return shown;
  });
}

async function stepsOf(page, hash) {
  await page.goto(cloned(hash));
  return page.evaluate(everyStep);
}

lesson("the bits held are those that are drawn, under an idea that stays", async (page) => {
  for (const name of "table rolling diagonal wavefront bits hirschberg checkpoint bisect".split(
    " ",
  )) {
    const steps = await stepsOf(page, `grid=-2,-4,1_3,-9,4_-7,-7,-2_-3,7,-6&k=2&strategy=${name}`);
    assert.ok(steps[0].idea);
    for (const { bits, numbers, arrows, filled, idea, says } of steps) {
      assert.equal(bits, 64 * numbers + arrows, `${name}: ${says}`);
      assert.ok(filled <= numbers, `${name}: ${says}`);
      assert.equal(idea, steps[0].idea);
    }
  }
});

lesson("another algorithm starts at its start", async (page) => {
  await page.goto(cloned("step=end"));
  await choose(page, "Strategy", "memo");
  await reads(page, "#count", /^\s*0 \//);
});

lesson("the memo uses each need that it remembers", async (page) => {
  const steps = await stepsOf(page, `${CLASSIC}&strategy=memo`);
  const recalls = steps.filter(({ says }) => says.includes("remembers"));
  assert.equal(recalls.length, 4);
  await page.goto(cloned(`${CLASSIC}&strategy=memo&step=${steps.indexOf(recalls[0])}`));
  await reads(page, ".says", /row 3, column 2 again, and remembers that it is 1/);
  assert.deepEqual(await marked(page, "input"), [7]);
});

lesson("Hirschberg's blocks are drawn, and bound its needs", async (page) => {
  const steps = (await stepsOf(page, `${CLASSIC}&strategy=hirschberg`)).slice(1, -1);
  for (const { says, aside, boxes } of steps) {
    assert.ok(boxes.length > 0, says);
    if (aside) assert.match(says, /this block/);
  }
  const split = steps.find(({ says }) => says.includes("two smaller blocks"));
  assert.deepEqual(split.boxes, ["M2 1H3V3H2Z", "M0 0H3V1H0Z"]);
});

lesson("the checkpoints cut as asked, and mark the line that ran", async (page) => {
  const steps = await stepsOf(page, "strategy=checkpoint&k=4");
  assert.equal(steps[1].boxes.length, 16);
  for (const { says, line } of steps) {
    assert.equal(line.includes("= need("), says.startsWith("At row"), says);
    assert.equal(line.includes("cuts[row][col] ="), says.includes("it is kept"), says);
  }
});

lesson("a binary search's range follows its sentence, and closes", async (page) => {
  const steps = await stepsOf(page, `${CLASSIC}&strategy=bisect`);
  const told = steps.filter(({ says }) => /^So|least health/.test(says));
  assert.deepEqual(
    told.map(({ says, aside }) => `${says.split(".")[0]}: ${aside}`),
    [
      "So 5 is too little: 5 < answer ≤ 11",
      "So 8 is enough: 5 < answer ≤ 8",
      "So 6 is too little: 6 < answer ≤ 8",
      "So 7 is enough: answer = 7",
      "The least health is 7: answer = 7",
    ],
  );
});

lesson("more threads are seen to save steps", async (page) => {
  await page.goto(
    cloned("tab=compare&strategy=diagonal&threads=1&strategy2=diagonal&threads2=16&step=end"),
  );
  await reads(page, "#verdict", /Both read 36 cells. The first took more: 37 steps, against 12/);
});

lesson("a tie has a rule, and the route is spelled out", async (page) => {
  await page.goto(cloned("grid=0,0_0,0&step=5"));
  await reads(page, ".says", /goes right, as on every tie/);
  await press(page, "End");
  await reads(page, ".says", /His route is →↓,/);
});

lesson("the space bar plays and the arrows step, whatever was last clicked", async (page) => {
  await page.clock.install();
  await page.goto(cloned("tab=compare"));
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await click(page, "Edit grid");
  for (const control of [
    "nav [value=compare]",
    "#back",
    "#random",
    "#rows",
    "#slider",
    "#edit",
    ".code",
  ]) {
    await page.locator(control).first().click();
    await press(page, "Home", "ArrowRight", "ArrowRight", "ArrowLeft", "Space");
    assert.equal(await textOf(page, "#play"), "Pause", control);
    await press(page, "Space");
    await reads(page, "#count", /^\s*2 \//);
  }
});
