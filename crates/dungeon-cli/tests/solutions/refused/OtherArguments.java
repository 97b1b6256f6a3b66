// expect: calculateMinimumHP(int[][] dungeon)
class Solution {
    public int calculateMinimumHP(List<List<Integer>> dungeon) { return 1; }
}
