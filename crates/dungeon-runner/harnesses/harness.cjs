// Serves a JavaScript solution, by the protocol in this crate's README.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const { devNull } = require("node:os");
const { Readable, Writable } = require("node:stream");
const { inspect } = require("node:util");
const vm = require("node:vm");
const { weigh } = require("./weigh.cjs");

const FILE = "submitted.js";
const CALL = "DUNGEON_CALL";
const exit = process.exit;
const now = process.hrtime.bigint;
const { readFileSync, readSync } = fs;

/** @typedef {number[][]} Grid */
/** @typedef {(grid: Grid) => unknown} Solve */

/** @type {(kind: string, text?: string) => void} */
function say(kind, text = "") {
  fs.writeFileSync(1, `\n@dungeon ${kind} ${text.replaceAll("\n", " ")}\n`);
}

/**
 * Prints an error with the solution's own last few frames.
 * @param {unknown} error
 */
function show(error) {
  const lines = inspect(error).split("\n");
  const own = lines.filter((line) => !/^\s+at /.test(line) || line.includes(FILE));
  fs.writeFileSync(1, `${own.slice(0, 8).join("\n")}\n`);
}

const requireAtHome = createRequire(`${process.argv.pop()}/${FILE}`);
let isLoading = true;
let isCutShort = false;

/**
 * Says that the solution needs something that is not here, so that it cannot be judged.
 * @type {(what: string) => never}
 */
function lacks(what) {
  say("lacks", what);
  return exit(1);
}

/** The packages that a judge supplies, and the global names that it gives to their contents. */
const SUPPLIED = {
  lodash: ["_"],
  "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
  "@datastructures-js/queue": ["Queue"],
};

/**
 * Finds modules as the user's own file would. While the file loads, one that is not there takes
 * any use and does nothing.
 * @param {string} name
 * @returns {unknown}
 */
function requireBeside(name) {
  try {
    return requireAtHome(name);
  } catch {
    // It is missed only if a call uses it.
  }
  /** @returns {object} */
  function use() {
    if (isLoading) return absent;
    const advice = name.startsWith(".") ? "" : `; run \`npm install ${name}\` in its folder`;
    return lacks(`it uses ${name}, which cannot be loaded${advice}`);
  }
  const absent = new Proxy(function () {}, { get: use, apply: use, construct: use });
  return absent;
}

/** @type {(runFile: () => void) => void} */
function asLoading(runFile) {
  isLoading = true;
  try {
    runFile();
  } finally {
    isLoading = false;
  }
}

/** The file as a script, in which each `import` has become variables. */
function readScript() {
  const IMPORT = /^import\b([^'"(.]*?)(?:from\s*)?(['"].*?['"])/gm;
  return readFileSync(FILE, "utf8").replace(IMPORT, (_, clause, name) => {
    const from = `require(${name})`;
    const variables = clause
      .replace(/^(\s*[\w$]+)/, `$1 = ${from}.default ?? ${from}`)
      .replace(/\*\s*as\s+([\w$]+)|(\{[^}]*\})/, `$1$2 = ${from}`)
      .replace(/\sas\s/g, ":");
    return clause.trim() ? `var ${variables};` : from;
  });
}

/**
 * Deals with an error that ended the loading. That is usually a test's, and does no harm unless
 * the rest of the file sets something that a function may use.
 * @type {(source: string, error: unknown) => void}
 */
function cutShort(source, error) {
  const places = inspect(error).match(/(?<=submitted\.js:)\d+/g);
  const line = Number(places?.pop() ?? 1);
  const why = `${FILE} stopped at line ${line}, after ${error}`;
  const lines = source.split("\n");
  const rest = lines.slice(line - 1).join("\n");
  const indentedLines = source.match(/^\s.*/gm);
  const usedNames = `${CALL} ${indentedLines}`.split(/[^\w$]+/);
  const indent = rest.search(/\S/);
  const assignment = RegExp(`^\\s{0,${indent}}(?:var +)?([\\w$]+)[\\w$.]* *=`, "gm");
  for (const [, name] of rest.matchAll(assignment)) {
    if (usedNames.includes(name)) lacks(`it needs \`${name}\`, but ${why}`);
  }
  say("note", why);
  isCutShort = true;
}

/**
 * Runs the file, with the global names that a judge supplies.
 * @type {(source: string) => Solve}
 */
function load(source) {
  const script = new vm.Script(source, { filename: FILE });
  const globals = { require: requireBeside, module: { exports }, exports, __dirname, __filename };
  Object.assign(globalThis, globals);
  for (const [from, names] of Object.entries(SUPPLIED)) {
    const all = Object(requireBeside(from));
    for (const name of names) Reflect.set(globalThis, name, name === "_" ? all : all[name]);
  }
  try {
    asLoading(() => script.runInThisContext());
  } catch (error) {
    cutShort(source, error);
  }
  return vm.runInThisContext(`(grid) => ${CALL}`);
}

/**
 * So many bytes of the requests. The process ends when they do.
 * @type {(length: number) => Buffer}
 */
function read(length) {
  const bytes = Buffer.alloc(length);
  for (let filled = 0; filled < length;) {
    filled += readSync(0, bytes, filled, length - filled, null) || exit(0);
  }
  return bytes;
}

/** @type {(rows: number, cols: number) => Grid} */
function readGrid(rows, cols) {
  // As at a judge, `JSON.parse` makes the rows, so they hold small integers and no holes.
  const readRow = () => JSON.parse(`[${new Int32Array(read(4 * cols).buffer)}]`);
  return Array.from({ length: rows }, readRow);
}

/** The solution finds its standard input empty, prints at once, and cannot end the process. */
function shieldProcess() {
  // Node would queue output for its event loop, which never runs here.
  const output = new Writable({
    write(chunk, _encoding, done) {
      fs.writeFileSync(1, chunk);
      done();
    },
  });
  Object.defineProperties(process, {
    stdin: { value: Object.assign(Readable.from([]), { fd: 0 }) },
    stdout: { value: output },
    stderr: { value: output },
  });
  Object.assign(fs, {
    /** @type {(file: fs.PathOrFileDescriptor, options: {}) => unknown} */
    readFileSync: (file, options) =>
      readFileSync(file === 0 || file === "/dev/stdin" ? devNull : file, options),
    /** @type {(file: number, buffer: Buffer, ...options: []) => number} */
    readSync: (file, ...rest) => (file === 0 ? 0 : readSync(file, ...rest)),
  });
  process.exit = (code) => {
    throw new Error(`process.exit(${code ?? ""})`);
  };
}

function serve() {
  shieldProcess();
  const source = readScript();
  const solve = load(source);
  say("ready");
  /** @type {Grid} */
  let cells = [];
  for (;;) {
    let line = "";
    while (!line.endsWith("\n")) line += read(1).toString();
    const [kind, ...words] = line.split(" ");
    const [first, second] = words.map((word) => Number(word) | 0);
    if (kind === "grid") {
      cells = readGrid(first, second);
      continue;
    }
    let nanos = 0n;
    let answers = "";
    let answer;
    for (let call = 0; call < second; call++) {
      cells[0][0] = first + call;
      const grid = cells.map((row) => row.slice());
      const start = now();
      answer = solve(grid);
      nanos += now() - start;
      answers += `\t${typeof answer === "bigint" ? answer : inspect(answer)}`;
    }
    if (kind === "weigh") {
      try {
        say("memory", weigh(source, CALL, cells, answer, asLoading));
      } catch (error) {
        say("memory", `it does not work with probes in it (${error})`);
      }
    }
    say("answers", nanos + answers);
  }
}

try {
  serve();
} catch (error) {
  show(error);
  if (isCutShort && error instanceof ReferenceError) lacks(`it did not load to its end: ${error}`);
  say("threw");
  exit(1);
}
