// What the page's files promise of themselves.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sourceOf } from "./scripts.mjs";

const SCRIPTS = sourceOf("index.html").match(/\w+\.js(?=")/g);

test("each script takes its names from the earlier script that it says", () => {
  for (const [index, script] of SCRIPTS.entries()) {
    for (const [, names, from] of sourceOf(script).matchAll(/\/\* global ([^*]*?)--\s+(\S+)/g)) {
      assert.ok(SCRIPTS.slice(0, index).includes(from), `${script} comes before ${from}`);
      const given = /\/\* exported ([^*]*)/.exec(sourceOf(from))[1].match(/\w+/g);
      for (const name of names.match(/\w+/g)) assert.ok(given.includes(name), `${script}: ${name}`);
    }
  }
});

test("the command's page has the same scripts, in the same order", () => {
  assert.deepEqual(
    sourceOf("../src/explain/page.rs")
      .match(/\w+\.js(?=")/g)
      .slice(0, SCRIPTS.length),
    SCRIPTS,
  );
});

test("it does without what Safari 16.0 lacks: lookbehind, light-dark and ranges of width", () => {
  for (const script of SCRIPTS) assert.doesNotMatch(sourceOf(script), /\(\?<[=!]/, script);
  assert.doesNotMatch(sourceOf("style.css"), /light-dark|@media.*[<>]/);
});
