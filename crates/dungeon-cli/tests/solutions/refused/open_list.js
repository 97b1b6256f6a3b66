// expect: SyntaxError
function calculateMinimumHP(dungeon {
  return 1;
}
