// expect: `zero-health`
// expect: Its output on this grid ends:\n    rows: 1\nIts answers
function calculateMinimumHP(dungeon) {
  const needs = new Array(dungeon[0].length + 1).fill(Infinity);
  needs[dungeon[0].length - 1] = 1;
  for (const row of dungeon.reverse())
    for (x = row.length - 1; x >= 0; x--) needs[x] = Math.max(1, Math.min(needs[x], needs[x + 1]) - row[x]);
  console.error("rows:", dungeon.length);
  return needs[0] - 1;
}
