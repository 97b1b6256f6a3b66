// Changing the grid: a square at a time, or in the editor.

/* global place -- words.js */
/* global LONGEST_SIDE, checkSide, parseCell, randomGrid, unpack -- grid.js */
/* global parseGrid -- paste.js */
/* global find, write -- board.js */
/* global show -- view.js */
/* global attempt, fillEditor, grid, guess, leadTo, pause, state, useGrid, view -- main.js */

const text = find("#text");
const entry = find("#entry");

/** Lets the student type over a square. @type {(square: HTMLElement, cell: Cell) => void} */
function editSquare(square, cell) {
  pause();
  const edited = structuredClone(grid);
  const old = String(grid[cell.row][cell.col]);
  square.closest(".sheet")?.append(entry);
  entry.style.cssText = `left: calc(${cell.col} * var(--width)); top: calc(${cell.row} * var(--height))`;
  Object.assign(entry, { hidden: false, value: old, ariaLabel: place(cell) });
  entry.focus();
  entry.select();
  entry.onblur = () => {
    entry.hidden = true;
    if (entry.value === old) return;
    attempt(() => {
      edited[cell.row][cell.col] = parseCell(entry.value, cell);
      useGrid(edited);
    });
  };
  entry.onkeydown = ({ key }) => {
    if (key === "Escape") entry.value = old;
    if (key === "Escape" || key === "Enter") entry.blur();
  };
}

// This does not wait for the click, because ending one entry may move the squares under the mouse.
find("#lanes").onmousedown = (event) => {
  const square = /** @type {Element} */ (event.target).closest("td");
  if (!square || event.button > 0) return;
  const { rowIndex } = /** @type {HTMLTableRowElement} */ (square.parentElement);
  const cell = { row: rowIndex, col: square.cellIndex };
  event.preventDefault();
  /** @type {HTMLElement} */ (document.activeElement).blur();
  if (state.tab === "route") leadTo(cell);
  else if (state.tab === "test") guess.focus();
  else editSquare(square, cell);
};

find("#edit").onclick = () => {
  find("#edit").ariaExpanded = String(!find("#editor").toggleAttribute("hidden"));
  show(state, grid, view);
};

/** Takes the editor's text as the grid. Text that is refused stays, and so does the reason. */
function useText() {
  attempt(() => {
    const pasted = parseGrid(text.value);
    write("#draft");
    useGrid(pasted);
  }, "#draft");
}

// A paste is whole, but typing passes through grids that nobody meant.
text.oninput = (event) => {
  if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") useText();
  else write("#draft", "This text is not the grid until you press Use text.");
};
find("#use").onclick = useText;
find("#discard").onclick = () => {
  write("#draft");
  fillEditor();
};

/** The largest grid, of which a resized one is a corner. It keeps the cells that were cut off. */
const uncut = randomGrid(LONGEST_SIDE, LONGEST_SIDE);

function resize() {
  const [rows, cols] = ["rows", "cols"].map((id) => checkSide(find(`#${id}`).valueAsNumber));
  grid.forEach((cells, row) => Object.assign(uncut[row], cells));
  useGrid(uncut.slice(0, rows).map((cells) => cells.slice(0, cols)));
}

find("#rows").onchange = find("#cols").onchange = () => attempt(resize);
find("#examples").onchange = () => useGrid(unpack(find("#examples").value));
find("#random").onclick = () => useGrid(randomGrid(grid.length, grid[0].length));
