// expect: syntax.js:3
var calculateMinimumHP = function (dungeon) {
  return 1 +;
};
