// Puts a view on the screen. Every element is there from the start, so focus and scrolling survive.

/* global STRATEGIES -- run.js */
/* global EXAMPLES -- grid.js */
/* global append, drawBoard, find, findAll, write -- board.js */
/* global START -- state.js */
/* global MISTAKES -- mistakes.js */
/* exported show, slider */

const slider = find("#slider");

// The second lane is a copy of the first, less the parts that have an id.
const firstLane = find(".lane");
const secondLane = /** @type {HTMLElement} */ (firstLane.cloneNode(true));
for (const part of findAll("[id]", secondLane)) part.remove();
for (const menu of findAll("select", secondLane)) menu.name += "2";
firstLane.after(secondLane);

/** Fills a menu of each lane with these choices, and with the one that the command was given.
 * @type {(name: string, values: string[]) => void} */
function offer(name, values) {
  for (const menu of findAll(`[name^=${name}]`)) {
    for (const value of new Set([...values, START[menu.name]])) {
      menu.append(new Option(STRATEGIES[value]?.title ?? value, value));
    }
  }
}
offer("strategy", Object.keys(STRATEGIES));
offer("threads", ["1", "2", "3", "4", "8", "16"]);
offer("tile", ["2x2", "3x3", "4x4", "8x8"]);
offer("k", ["2", "3", "4", "6"]);
offer("mistake", Object.keys(MISTAKES));
for (const name in EXAMPLES) find("#examples").append(new Option(name, EXAMPLES[name]));

/** @type {(pane: HTMLElement, lane: Lane) => void} */
function drawCode(pane, { code, line }) {
  pane.replaceChildren();
  code?.forEach((text, index) => {
    const row = append(pane, index === line ? "mark" : "div", text);
    row.style.paddingLeft = `calc(3ch + ${text.search(/\S/)} * 0.6vw)`;
  });
  find("mark", pane)?.scrollIntoView({ block: "nearest" });
}

/** @type {(root: HTMLElement, grid: Grid, lane: Lane) => void} */
function drawLane(root, grid, lane) {
  for (const part of /** @type {const} */ (["idea", "says", "aside", "figures"])) {
    write(`.${part}`, lane[part], root);
  }
  drawCode(find(".code", root), lane);
  drawBoard(find(".board", root), grid, lane);
}

/** @type {(state: State, grid: Grid, view: View) => void} */
function show(state, grid, view) {
  const { second, verdict, at = 0, last = 0 } = view;
  document.body.dataset.tab = state.tab;
  for (const tab of findAll("nav button")) tab.ariaCurrent = String(tab.value === state.tab);
  for (const menu of findAll("select")) menu.value = state[menu.name] ?? "";
  for (const part of findAll("[data-when]")) {
    const lane = secondLane.contains(part) ? second : view;
    const words = `${state.tab} ${lane?.shows}`.split(" ");
    part.hidden = !words.some((word) => part.matches(`[data-when~="${word}"]`));
  }
  slider.max = String(last);
  slider.valueAsNumber = at;
  // The padding is as wide as a digit, so the player keeps its shape.
  write("#count", `${slider.value.padStart(slider.max.length, "\u2007")} / ${last}`);
  write("#verdict", verdict);
  secondLane.hidden = !second;
  drawLane(firstLane, grid, view);
  if (second) drawLane(secondLane, grid, second);
}
