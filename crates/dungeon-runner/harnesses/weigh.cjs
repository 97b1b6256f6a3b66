// Weighs a JavaScript solution. A copy of the file calls a probe at each *step*: an assignment, a
// `return` or the body of a short arrow function. A first call counts the steps. A second stops at
// some of them, collects the garbage and measures the heap and the stack.
"use strict";

const v8 = require("node:v8");
const vm = require("node:vm");

/** So many evenly spaced steps are measured, up to the last. So is the first at each place. */
const SAMPLES = 16;

/** What V8 records about the code makes figures differ by about this much. */
const STRAY_BYTES = 100;

/** The `--stack-size` with which Node is started. */
const STACK_BYTES = 4000 * 1024;

const COMMENT = /\/\/.*|\/\*[^]*?\*\//;
const STRING = /(["'`])(?:\\.|[^])*?\1/;
const REGEX = /(?<=[=(,:&|!?[]\s*)\/(?:\\.|.)+?\//;
const BEFORE_STEP = /(?<![=!<>])=(?![=>])|=>(?!\s*[{/])|\breturn\b(?=[ \t]*[^\s;}/])/;

/** @type {(source: string) => string} */
function withProbes(source) {
  const notCode = `${COMMENT.source}|${STRING.source}|${REGEX.source}`;
  const pattern = RegExp(`${notCode}|(${BEFORE_STEP.source})`, "g");
  return source
    .replace(/^#!/, "//")
    .replace(pattern, (text, _quote, isStep, place) =>
      isStep ? `${text} dungeonProbe(${place}) ? 0 : ` : text,
    );
}

function liveBytes() {
  globalThis.gc?.();
  const heap = v8.getHeapStatistics();
  return heap.used_heap_size + heap.external_memory;
}

/**
 * How many more small frames fit on the stack.
 * @returns {number}
 */
function spareFrames() {
  try {
    return spareFrames() + 1;
  } catch {
    return 0;
  }
}

/** What a copy of the file replaces must stay alive, or its bytes would hide the new ones. */
const kept = [];

/**
 * The text of the message `memory`. One call has been made already, so its imports are done.
 * @param {string} source
 * @param {string} call The expression that calls the solution.
 * @param {number[][]} cells
 * @param {unknown} answer The file's own. If the copy gives another, its probes have changed it.
 * @param {(runFile: () => void) => void} asLoading
 */
function weigh(source, call, cells, answer, asLoading) {
  const body = `dungeonExport((grid) => ${call}); ${withProbes(source)}`;
  const runFile = vm.compileFunction(body, ["dungeonExport", "dungeonProbe"]);
  const allFrames = spareFrames();
  const isReached = new Uint8Array(source.length);
  let steps = 0;
  let stride = 0;
  let peak = 0;

  /** @type {(place: number) => void} */
  function probe(place) {
    // The first call has no stride, and counts up. The second counts back down to 0.
    steps += stride ? -1 : 1;
    if (stride && (steps % stride === 0 || !isReached[place])) {
      isReached[place] = 1;
      peak = Math.max(peak, liveBytes() + STACK_BYTES * (1 - spareFrames() / allFrames));
    }
  }

  function loadCopy() {
    /** @type {Function[]} */
    const exported = [];
    kept.push(exported, Object.getOwnPropertyDescriptors(globalThis));
    const before = liveBytes();
    try {
      asLoading(() => runFile(exported.push.bind(exported), probe));
    } catch {
      // The first loading has dealt with this error.
    }
    return { solve: exported[0], loaded: Math.max(0, liveBytes() - before) };
  }

  const [firstGrid, secondGrid] = [0, 1].map(() => cells.map((row) => row.slice()));
  const first = loadCopy();
  steps = 0;
  first.solve(firstGrid);
  const total = steps;

  const second = loadCopy();
  steps = total;
  stride = Math.ceil(total / SAMPLES);
  const before = liveBytes();
  if (second.solve(secondGrid) !== answer) {
    throw new Error("its answer changes");
  }
  return `${Math.max(0, Math.round(peak - before))} ${second.loaded} ${STRAY_BYTES}`;
}

module.exports = { weigh };
