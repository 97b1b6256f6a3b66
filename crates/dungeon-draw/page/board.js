// Draws a grid with whatever notes are held on it.

/* global signed -- words.js */
/* global Dungeon -- rules.js */
/* exported drawBoard, element, find, write */

/**
 * @typedef {object} Picture
 * @property {Grid} grid
 * @property {Note[]} held
 * @property {Note[]} [longest] The notes to leave room for, so that squares keep their size from
 * step to step.
 * @property {Note[]} [now]
 * @property {Note[]} [inputs]
 * @property {Box[]} [boxes]
 * @property {Cell[]} [route]
 * @property {Cell[]} [dotted]
 * @property {Cell | null} [fault]
 * @property {(square: number) => boolean} [wasHeld]
 */

/** @template {Element} [T=HTMLElement]
 * @param {string} selector @param {ParentNode} root @returns {T} */
const find = (selector, root = document) => /** @type {T} */ (root.querySelector(selector));

/** @type {(tag: string, textContent: string) => HTMLElement} */
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

/** Leaves a node alone if it already has the text, which spares the layout and a screen reader.
 * @type {(node: Node, text?: string) => void} */
function write(node, text = "") {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {(cells: Cell[]) => string} */
const centres = (cells) => cells.map(({ row, col }) => [col + 0.5, row + 0.5]).join(" ");

/** @type {(box: Box) => string} */
const outline = ({ row, col, bottom, end }) => `M${col} ${row}H${end}V${bottom}H${col}Z`;

/** An arrow stands beside its cell, and any other note under it. @param {Note} note */
const isArrow = ({ kind }) => kind === "bit" || kind === "via";

/** Gives a board its squares, and tells the style how much text each must have room for.
 * @type {(pane: HTMLElement, grid: Grid, longest: Note[]) => void} */
function shapeBoard(pane, grid, longest) {
  const { rows, cols } = new Dungeon(grid);
  /** @type {(notes: Note[]) => number} */
  const widthOf = (notes) => Math.max(0, ...notes.map((note) => note.text.length));
  const top =
    Math.max(...grid.flat().map((cell) => signed(cell).length)) + widthOf(longest.filter(isArrow));
  const chars = Math.max(top, widthOf(longest));
  pane.style.cssText = `--rows: ${rows}; --cols: ${cols}; --top: ${top}; --chars: ${chars}`;

  const viewBox = `0 0 ${cols} ${rows}`;
  if (find("svg", pane).getAttribute("viewBox") === viewBox) return;
  find("svg", pane).setAttribute("viewBox", viewBox);
  const square = "<td><small></small><i></i><b></b>"; // the cell, an arrow and the numbers
  find("table", pane).innerHTML = `<tr>${square.repeat(cols)}`.repeat(rows);
}

/** @type {(pane: HTMLElement, picture: Picture) => void} */
function drawBoard(pane, picture) {
  const { grid, held, longest = held, now = [], inputs = [], fault, wasHeld } = picture;
  const { boxes = [], route = [], dotted = [] } = picture;
  shapeBoard(pane, grid, longest);

  /** @type {(cell: Cell) => number} */
  const indexOf = ({ row, col }) => row * grid[0].length + col;
  const looks = grid
    .flat()
    .map((cell) => ({ cell, marks: new Set(), numbers: new Set(), arrow: "" }));
  for (const [mark, notes] of Object.entries({ held, input: inputs, now })) {
    for (const note of notes.filter(({ kind }) => kind !== "edge")) {
      const look = looks[indexOf(note)];
      look.marks.add(note.kind);
      // A bit is far less than a number, so holding one does not fill its square.
      if (note.kind !== "bit" || mark !== "held") look.marks.add(mark);
      if (isArrow(note)) look.arrow = note.text;
      else look.numbers.add(note.text);
    }
  }
  if (fault) looks[indexOf(fault)].marks.add("fault");
  const squares = pane.querySelectorAll("td");
  squares.forEach((square, index) => {
    const { cell, marks, numbers, arrow } = looks[index];
    const names = [...marks].join(" ") || (wasHeld?.(index) ? "dropped" : "");
    if (square.className !== names) square.className = names;
    const bold = numbers.size > 2 ? `${numbers.size} ways` : [...numbers].sort().join("\n");
    [signed(cell), arrow, bold].forEach((text, part) => write(square.children[part], text));
  });

  find(".route", pane).setAttribute("points", centres(route));
  find(".dotted", pane).setAttribute("points", centres(dotted));
  find(".boxes", pane).setAttribute("d", boxes.map(outline).join(""));
  const focus = now[0] ?? fault ?? inputs.find(({ kind }) => kind !== "edge") ?? route.at(-1);
  if (focus) squares[indexOf(focus)].scrollIntoView({ block: "nearest" });
}
