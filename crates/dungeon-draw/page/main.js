// What the student does: each control changes the state, and the page is drawn again.

/* global place -- words.js */
/* global Knight -- rules.js */
/* global filled -- reports.js */
/* global literalOf, pack, unpack -- grid.js */
/* global find, findAll, write -- board.js */
/* global START, addressOf, readAddress -- state.js */
/* global MISTAKES -- mistakes.js */
/* global TABS, sayWrong -- tabs.js */
/* global show, slider -- view.js */
/* exported attempt, fillEditor, grid, guess, leadTo, pause, state, useGrid, view */

let state = START;
/** @type {Grid} */
let grid;
/** @type {View} */
let view;
/** The timer of the player, while it plays. */
let timer = 0;

/** The student's score and route on each grid. They are not undone by Back, as a tab or an edit is.
 * @type {Map<string, State>} */
const progress = new Map();
/** Names the pages of the history that follow from one link. Another link brings its own
 * progress. */
let visit = 0;

const guess = find("#guess");

/** Text that is not in use yet stays, under its message. */
function fillEditor() {
  if (!find("#draft").textContent) find("#text").value = literalOf(grid);
  find("#rows").valueAsNumber = grid.length;
  find("#cols").valueAsNumber = grid[0].length;
}

/** Changes the state within the same page of the history.
 * @type {(changes: State, feedback?: string) => void} */
function update(changes, feedback) {
  state = { ...state, ...changes };
  progress.set(`${visit} ${state.grid}`, { marks: state.marks, moves: state.moves });
  if (changes.grid) {
    grid = unpack(changes.grid);
    fillEditor();
  }
  view = TABS[state.tab](state, grid);
  write("#alert");
  write("#feedback", feedback);
  show(state, grid, view);
}

/** Browsers limit how often the address may change, so this is not done at every step. */
function save() {
  const isSaved = location.hash === addressOf(state) && history.state === visit;
  if (!isSaved) history.replaceState(visit, "", addressOf(state));
}

/** Changes the state so that Back undoes it. @param {State} changes */
function go(changes) {
  pause();
  save();
  update(changes);
  if (location.hash !== addressOf(state)) history.pushState(visit, "", addressOf(state));
}

/** Does something that may refuse a grid, and says why if it does.
 * @type {(action: () => void, message?: string) => void} */
function attempt(action, message = "#alert") {
  try {
    action();
  } catch (error) {
    write(message, /** @type {Error} */ (error).message);
  }
}

/** @param {Grid} grid */
function useGrid(grid) {
  go({ grid: pack(grid), marks: "", ...progress.get(`${visit} ${pack(grid)}`) });
}

/** Shows what the address asks for. If its grid is damaged, it draws the former state and says
 * why. */
function load() {
  pause();
  visit = history.state ?? Math.random();
  const asked = readAddress();
  attempt(() => {
    try {
      state = { ...asked, grid: pack(unpack(asked.grid)) };
    } finally {
      update({ ...state, ...progress.get(`${visit} ${state.grid}`) });
    }
  });
  save();
  guess.focus();
}

// The player.

/** Goes so many steps on, or back. @param {number} steps */
function advance(steps) {
  const { at = 0, last = 0 } = view;
  update({ step: at + steps >= last ? "end" : String(Math.max(0, at + steps)) });
}

/** @param {number} steps */
function nudge(steps) {
  pause();
  advance(steps);
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  write("#play", "Play");
  find("main").ariaBusy = null;
}

function tick() {
  const speed = Number(state.speed);
  const steps = Math.ceil(speed / 30);
  timer = setTimeout(tick, (1000 * steps) / speed);
  advance(steps);
  if (state.step === "end") pause();
}

function togglePlay() {
  if (timer) return pause();
  if (view.at === view.last) update({ step: "0" });
  write("#play", "Pause");
  find("main").ariaBusy = "true";
  tick();
}

// The student's route.

/** The knight, after those of the moves that stay on the grid. */
const knightAfter = (moves = state.moves) => new Knight(grid).move(moves);

/** Leads the knight to a cell, from the last cell of his route that can reach it.
 * @param {Cell} cell */
function leadTo(cell) {
  const { path, moves } = knightAfter();
  const kept = path.findLastIndex(({ row, col }) => row <= cell.row && col <= cell.col);
  update({ moves: knightAfter(moves.slice(0, kept)).goTo(cell).moves });
}

// The self-test.

/** Goes on to the next question. @param {string} mark @param {string} feedback */
function answer(mark, feedback) {
  // After a miss, the mark is 0.
  update({ marks: (state.marks + mark).replace(/x./, "0") }, feedback);
  guess.value = "";
  (view.asked ? guess : find("#again")).focus();
}

find("form").onsubmit = (event) => {
  event.preventDefault();
  const need = /** @type {Note} */ (view.asked);
  const typed = guess.value.trim().replace("−", "-");
  guess.focus();
  guess.select();
  const number = Number(typed);
  if (!/^[+-]?\d{1,15}$/.test(typed)) update({}, "Type a whole number of up to 15 digits.");
  else if (number === need.value) answer("1", `Right: the need at ${place(need)} is ${number}.`);
  else update({ marks: state.marks.replace(/x?$/, "x") }, `Not quite. ${sayWrong(need, number)}`);
};

/** A click brings the next question, which the second half of a double click must not answer.
 * @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
  guess.focus();
}
find(".words").addEventListener("click", ignoreSecondClick, { capture: true });

// The controls.

/** What each button does, by its id. @type {Record<string, () => void>} */
const BUTTONS = {
  play: togglePlay,
  back: () => nudge(-1),
  next: () => nudge(1),
  right: () => update({ moves: knightAfter().move("R").moves }),
  down: () => update({ moves: knightAfter().move("D").moves }),
  undo: () => update({ moves: knightAfter().moves.slice(0, -1) }),
  swap: () => useGrid(MISTAKES[state.mistake].counterexample),
  tell: () => answer("0", filled(/** @type {Note} */ (view.asked)).says),
  again() {
    update({ marks: "" });
    guess.focus();
  },
};
for (const id in BUTTONS) find(`#${id}`).onclick = BUTTONS[id];

for (const button of findAll("nav button")) {
  button.onclick = () => {
    go({ tab: button.value });
    guess.focus();
  };
}

slider.oninput = () => nudge(slider.valueAsNumber - (view.at ?? 0));

document.onchange = (event) => {
  const { name, value } = /** @type {HTMLSelectElement} */ (event.target);
  if (name === "speed") update({ speed: value });
  else if (name) go({ [name]: value, step: "0" });
};

/** @type {Record<string, () => void>} */
const PLAYER_KEYS = {
  " ": togglePlay,
  ArrowLeft: BUTTONS.back,
  ArrowRight: BUTTONS.next,
  Home: () => nudge(-Infinity),
  End: () => nudge(Infinity),
};

/** @type {Record<string, () => void>} */
const ROUTE_KEYS = { ArrowLeft: BUTTONS.undo, ArrowRight: BUTTONS.right, ArrowDown: BUTTONS.down };

document.onkeydown = (event) => {
  const { key, altKey, ctrlKey, metaKey } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  // The keys work whatever has the focus, unless it is being typed in. Enter still presses a
  // button, and the down arrow still works in the editor's menu and number boxes.
  const taken = target.matches(key === "ArrowDown" ? "#editor :not(button)" : "#text, #entry");
  const action = state.tab === "route" ? ROUTE_KEYS[key] : view.last && PLAYER_KEYS[key];
  if (!action || taken || altKey || ctrlKey || metaKey) return;
  event.preventDefault();
  action();
};

for (const type of ["keyup", "click", "change", "submit"]) addEventListener(type, save);
setInterval(save, 1000);
onpopstate = load;
onresize = () => show(state, grid, view);
load();
