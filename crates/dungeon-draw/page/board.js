// Draws a grid with whatever notes are held on it.

/* global signed -- words.js */
/* global isOnGrid -- rules.js */
/* exported append, drawBoard, find, findAll, write */

/**
 * What is drawn on a grid.
 * @typedef {object} Picture
 * @property {Note[]} [held]
 * @property {Note[]} [notes] All that any step holds. Squares leave room for each, so that they
 * keep their size from step to step.
 * @property {Note[]} [dropped] Those that only earlier steps held.
 * @property {Note[]} [now]
 * @property {Note[]} [inputs]
 * @property {Box[]} [boxes]
 * @property {Cell[]} [route]
 * @property {Cell[]} [dotted]
 * @property {Cell | null} [fault]
 */

/** @template {Element} [T=HTMLInputElement]
 * @param {string} selector @param {ParentNode} root @returns {T} */
const find = (selector, root = document) => /** @type {T} */ (root.querySelector(selector));

/** @type {(selector: string, root?: ParentNode) => NodeListOf<HTMLInputElement>} */
const findAll = (selector, root = document) => root.querySelectorAll(selector);

/** Adds an element at the end of another.
 * @type {(parent: Node, tag: string, textContent?: string) => HTMLElement} */
const append = (parent, tag, textContent) =>
  parent.appendChild(Object.assign(document.createElement(tag), { textContent }));

/** Leaves a node alone if it already has the text, which spares the layout and a screen reader.
 * @type {(node: Node, text: string) => void} */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {(selector: string, text?: string, root?: ParentNode) => void} */
const write = (selector, text = "", root) => setText(find(selector, root), text);

/** @type {(cells?: Cell[]) => string} */
const centres = (cells = []) => cells.map(({ row, col }) => [col + 0.5, row + 0.5]).join(" ");

/** @type {(boxes?: Box[]) => string} */
const outlines = (boxes = []) =>
  boxes.map(({ row, col, bottom, end }) => `M${col} ${row}H${end}V${bottom}H${col}Z`).join("");

/** An arrow stands beside its cell, and any other note under it. @param {Note} note */
const isArrow = ({ kind }) => kind === "bit" || kind === "via";

/** Gives a board its squares, and tells the style how much text each must have room for.
 * @type {(pane: HTMLElement, grid: Grid, notes: Note[]) => void} */
function shapeBoard(pane, grid, notes) {
  const rows = grid.length;
  const cols = grid[0].length;
  const widestCell = Math.max(...grid.flat().map((cell) => signed(cell).length));
  let top = widestCell; // with its arrow
  let chars = widestCell;
  for (const note of notes) {
    if (isArrow(note)) top = Math.max(top, widestCell + note.text.length);
    chars = Math.max(chars, top, note.text.length);
  }
  pane.style.cssText = `--rows: ${rows}; --cols: ${cols}; --top: ${top}; --chars: ${chars}`;

  const svg = find("svg", pane);
  const viewBox = `0 0 ${cols} ${rows}`;
  if (svg.getAttribute("viewBox") === viewBox) return;
  svg.setAttribute("viewBox", viewBox);
  const square = "<td><span></span><i></i><b></b>"; // the cell, an arrow and the numbers
  find("table", pane).innerHTML = `<tr>${square.repeat(cols)}`.repeat(rows);
}

/** @type {(pane: HTMLElement, grid: Grid, picture: Picture) => void} */
function drawBoard(pane, grid, picture) {
  const { held = [], notes = held, dropped = [], now = [], fault, route } = picture;
  const input = picture.inputs?.filter(isOnGrid) ?? [];
  shapeBoard(pane, grid, notes);

  const cells = grid.flat();
  const looks = [...findAll("td", pane)].map((square) => ({
    square,
    marks: new Set(),
    numbers: new Set(),
    arrow: "",
  }));
  /** @param {Cell} cell */
  const lookOf = ({ row, col }) => looks[row * grid[0].length + col];
  for (const [mark, notes] of Object.entries({ held, input, now })) {
    for (const note of notes) {
      const look = lookOf(note);
      look.marks.add(note.kind);
      // A bit is far less than a number, so holding one does not fill its square.
      if (note.kind !== "bit" || mark !== "held") look.marks.add(mark);
      if (isArrow(note)) look.arrow = note.text;
      else look.numbers.add(note.text);
    }
  }
  for (const note of dropped) lookOf(note).marks.add("dropped");
  if (fault) lookOf(fault).marks.add("fault");
  looks.forEach(({ square, marks, numbers, arrow }, index) => {
    const names = [...marks].join(" ");
    if (square.className !== names) square.className = names;
    const bold = numbers.size > 2 ? `${numbers.size} ways` : [...numbers].sort().join("\n");
    [signed(cells[index]), arrow, bold].forEach((text, part) =>
      setText(square.children[part], text),
    );
  });

  find(".route", pane).setAttribute("points", centres(route));
  find(".dotted", pane).setAttribute("points", centres(picture.dotted));
  find(".boxes", pane).setAttribute("d", outlines(picture.boxes));
  const focus = now[0] ?? fault ?? input[0] ?? route?.at(-1);
  if (focus) lookOf(focus).square.scrollIntoView({ block: "nearest" });
}
