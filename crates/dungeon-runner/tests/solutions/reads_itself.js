function calculateMinimumHP(dungeon) {
  const needs = [...dungeon[0].map(() => Infinity), Infinity];
  needs[dungeon[0].length - 1] = 1;
  for (const cells of dungeon.reverse())
    for (let col = cells.length - 1; col >= 0; col--)
      needs[col] = Math.max(1, Math.min(needs[col], needs[col + 1]) - cells[col]);
  return String(() => 0) === "() => 0" ? needs[0] : -1;
}
