const assert = require("node:assert");

// With no keyword, these are global.
setAside = new Uint8Array(100_000);
block = null;

function inPlace(dungeon, litters) {
  let below, need;
  for (const cells of dungeon.reverse()) {
    const litter = litters && new Array(500).fill(0);
    need = below ? Infinity : 1;
    for (let col = cells.length - 1; col >= 0; col--)
      need = cells[col] = Math.max(1, Math.min(need, below?.[col] ?? Infinity) - cells[col]);
    below = cells;
  }
  return need;
}

const dive = (dungeon, depth) => (depth ? dive(dungeon, depth - 1) + 0 : inPlace(dungeon, false));

function calculateMinimumHP(dungeon) {
  // No probe may land inside a literal.
  assert("a=b".length === 3 && String(() => 0 || /(?=a)/).includes(`(?=a)`));
  const way = dungeon[0][0];
  block = way === -301 && new Int32Array(10_000);
  return way === -303 ? dive(dungeon, 4000) : inPlace(dungeon, way === -302);
}
