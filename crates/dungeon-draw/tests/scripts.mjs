// The page's scripts outside a browser, and seeded numbers. .ci/page puts the paths of the command
// and of the page's folder in DUNGEON and PAGE.

import { readFileSync } from "node:fs";

export const sourceOf = (file) => readFileSync(`${process.env.PAGE}/${file}`, "utf8");

/** These scripts touch no document as they load. */
const SCRIPTS = "words rules reports algorithms run grid paste mistakes tabs".split(" ");

/** The values of these names, which are separated by commas. */
export function take(names) {
  const source = SCRIPTS.map((name) => sourceOf(`${name}.js`)).join("");
  return new Function(`${source} return { ${names} };`)();
}

let seed = 1;
export function between(low, high) {
  seed = (seed * 48271) % 2147483647;
  return low + Math.floor((seed / 2147483647) * (high - low + 1));
}

export const series = (length, make) => Array.from({ length }, (_, index) => make(index));
