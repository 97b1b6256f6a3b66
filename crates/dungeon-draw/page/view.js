// Puts a view on the screen. Every element is there from the start, so focus and scrolling survive.

/* global STRATEGIES -- run.js */
/* global EXAMPLES, literalOf -- grid.js */
/* global drawBoard, element, find, write -- board.js */
/* global GIVEN, START, SUFFIXES -- state.js */
/* global MISTAKES -- mistakes.js */
/* exported TAB_BUTTONS, buildControls, field, fillEditor, show */

/** Fills a menu with these choices, and with the one that the command was given.
 * @type {(name: string, values: (string | number)[]) => void} */
function offer(name, values) {
  const choices = new Set([...values, START[name]].map(String));
  const menu = find(`[name=${name}]`);
  menu.append(...[...choices].map((value) => new Option(STRATEGIES[value]?.title ?? value, value)));
}

/** The element of each lane. The second is a copy of the first. */
const LANES = [find(".lane"), /** @type {HTMLElement} */ (find(".lane").cloneNode(true))];

const TAB_BUTTONS = find("nav").querySelectorAll("button");

/** @type {(id: string) => HTMLInputElement} */
const field = (id) => find(`#${id}`);

/** Shows a new grid in the editor. Text that is not in use yet stays, under its message.
 * @param {Grid} grid */
function fillEditor(grid) {
  if (!find("#draft").textContent) field("text").value = literalOf(grid);
  field("rows").valueAsNumber = grid.length;
  field("cols").valueAsNumber = grid[0].length;
}

function buildControls() {
  LANES[0].after(LANES[1]);
  for (const part of LANES[1].querySelectorAll("[id]")) part.remove();
  for (const menu of LANES[1].querySelectorAll("select")) menu.name += "2";
  for (const lane of SUFFIXES) {
    offer(`strategy${lane}`, Object.keys(STRATEGIES));
    offer(`threads${lane}`, [1, 2, 3, 4, 8, 16]);
    offer(`tile${lane}`, ["2x2", "3x3", "4x4", "8x8"]);
    offer(`k${lane}`, [2, 3, 4, 6]);
  }
  offer("mistake", [
    ...Object.keys(MISTAKES),
    ...(GIVEN?.mistakes ?? []).map(({ mistake }) => mistake),
  ]);
  find("#examples").append(
    ...Object.entries(EXAMPLES).map(([name, grid]) => new Option(name, grid)),
  );
  if (!GIVEN) return;
  if (GIVEN.mistakes.some(({ mistake }) => !MISTAKES[mistake])) {
    write(find("[value=mistake]"), "Wrong methods");
  }
  const subject = `The real code ran on the ${GIVEN.rows} × ${GIVEN.cols} grid given to the command, whose least health is ${GIVEN.min_health}.`;
  write(
    find("#real p"),
    `${subject} ${GIVEN.grid ? "Edits do not change this tab." : "It is too large for the other tabs."}`,
  );
  for (const [index, texts] of GIVEN.table.entries()) {
    const row = /** @type {HTMLTableElement} */ (find("#real table")).insertRow();
    row.append(...texts.map((text) => element(index ? "td" : "th", text)));
  }
  // As an image, the picture can run no script.
  const src = `data:image/svg+xml,${encodeURIComponent(GIVEN.picture)}`;
  const picture = Object.assign(new Image(), { src, alt: "How each strategy reads the grid" });
  find("#real").append(...GIVEN.notes.map((text) => element("p", text)), picture);
}

/** @type {(pane: HTMLElement, code: string[], current?: number) => void} */
function drawCode(pane, code, current) {
  const lines = code.map((text, index) => {
    const line = element(index === current ? "mark" : "div", text);
    line.style.setProperty("--depth", String(text.search(/\S/)));
    return line;
  });
  pane.replaceChildren(...lines);
  pane.querySelector("mark")?.scrollIntoView({ block: "nearest" });
}

/** @type {(state: State, view: View) => void} */
function show(state, { lanes, verdict }) {
  document.body.dataset.tab = state.tab;
  for (const tab of TAB_BUTTONS) tab.ariaCurrent = String(tab.value === state.tab);
  for (const menu of document.querySelectorAll("select")) menu.value = state[menu.name] ?? "";
  for (const part of document.querySelectorAll("[data-when]")) {
    const words = `${state.tab} ${lanes[LANES[1].contains(part) ? 1 : 0]?.shows}`.split(" ");
    part.toggleAttribute("hidden", !words.some((word) => part.matches(`[data-when~="${word}"]`)));
  }
  write(find("#verdict"), verdict);
  LANES[1].hidden = !lanes[1];
  lanes.forEach((lane, index) => {
    const root = LANES[index];
    for (const part of /** @type {const} */ (["idea", "says", "aside", "figures"])) {
      write(find(`.${part}`, root), lane[part]);
    }
    drawCode(find(".code", root), lane.code ?? [], lane.line);
    drawBoard(find(".board", root), lane.picture);
  });
}
