class Solution { int x = y;
    // expect: \n    class Solution { int x = y;\n                             ^
    public int calculateMinimumHP(int[][] dungeon) { return 1; }
}
