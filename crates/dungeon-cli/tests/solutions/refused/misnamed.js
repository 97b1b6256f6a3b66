// expect: function calculateMinimumHP(dungeon)
var minimumHP = (dungeon) => 1;
