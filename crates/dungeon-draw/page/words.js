// Small phrases. Rows and columns count from 1, as in the terminal.

/* exported effect, minus, place, plural, signed, spelled */

/** @type {(value: number) => string} */
const minus = (value) => String(value).replace("-", "−");

/** @type {(value: number) => string} */
const signed = (value) => (value > 0 ? `+${value}` : minus(value));

/** @type {(cell: Cell) => string} */
const place = ({ row, col }) => `row ${row + 1}, column ${col + 1}`;

/** @type {(count: number, noun: string) => string} */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(cell: number) => string} */
const effect = (cell) => (cell < 0 ? `takes ${-cell}` : `gives ${cell}`);

/** A route of R and D, as arrows. @type {(moves: string) => string} */
const spelled = (moves) => moves.replaceAll("R", "→").replaceAll("D", "↓") || "one cell";
