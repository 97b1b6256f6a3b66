// What the tests need to use the page in Chromium as a student would: by its controls, and by
// reading what it shows. .ci/page puts the paths of the command, the browser and the page's folder
// in DUNGEON, CHROMIUM and PAGE.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const CLASSIC = "grid=-2,-3,3_-5,-10,1_10,30,-5";
export const folder = mkdtempSync(join(tmpdir(), "dungeon-page-"));
export const file = join(folder, "page.html");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const dungeon = (...args) =>
  execFileSync(process.env.DUNGEON, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
export const random = (size) =>
  JSON.stringify(JSON.parse(dungeon("gen", size, "--range", "-9..5")));
export const packed = (json) => `grid=${JSON.parse(json).join("_")}`;

/** The address of the page in the repository. */
export const cloned = (hash = "") =>
  `${pathToFileURL(join(process.env.PAGE, "index.html"))}#${hash}`;

/** The address of the page that `explain` writes. */
export function written(...args) {
  dungeon("explain", ...args, "--html", file);
  return pathToFileURL(file).href;
}

/** A test with a page of its own. Any error in the page fails it, as does any use of the
 * network. */
export function lesson(name, use, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 720 },
      offline: true,
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()),
    );
    await use(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

export const textOf = (page, selector) => page.locator(selector).first().innerText();
export const reads = async (page, selector, pattern) =>
  assert.match(await textOf(page, selector), pattern);
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const square = (page, index) => page.locator(".board td").nth(index);
export const focused = (page) => page.evaluate(() => document.activeElement.id);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The bold notes of the first board, with a dot where there is none. */
export const notes = async (page) =>
  (
    await page
      .locator(".board")
      .first()
      .locator("td")
      .evaluateAll((squares) =>
        squares.map((square) => square.querySelector(".held > b")?.textContent),
      )
  )
    .map((text) => text || ".")
    .join(" ");

/** The squares of the first board that have a mark. */
export const marked = (page, mark) =>
  page
    .locator(".board")
    .first()
    .locator("td")
    .evaluateAll(
      (squares, mark) =>
        squares.flatMap((square, index) => (square.classList.contains(mark) ? [index] : [])),
      mark,
    );

export const choose = (page, label, value) =>
  page.getByLabel(label).locator("visible=true").last().selectOption(value);

/** The cells of the first board, as the address spells them. */
export const cells = (page) =>
  page
    .locator(".board")
    .first()
    .locator("tr")
    .evaluateAll((rows) =>
      rows
        .map((row) =>
          [...row.querySelectorAll("span")].map((cell) =>
            Number(cell.textContent.replace("−", "-")),
          ),
        )
        .join("_"),
    );

/** Pastes over the editor's text, through the clipboard. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.locator("#text").focus();
  await press(page, "Control+a", "Control+v");
}
