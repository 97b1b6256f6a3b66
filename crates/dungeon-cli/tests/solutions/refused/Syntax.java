// expect: Syntax.java:5: error
package puzzles;

public class Solution {
    public int calculateMinimumHP(int[][] dungeon) { return health; }
}
