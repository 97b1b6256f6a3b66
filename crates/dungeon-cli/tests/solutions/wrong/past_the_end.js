// expect: TypeError
// expect: past_the_end.js:3
let calculateMinimumHP = (dungeon) => dungeon[dungeon.length][0];
