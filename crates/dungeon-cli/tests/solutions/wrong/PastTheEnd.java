// expect: ArrayIndexOutOfBoundsException
// expect: PastTheEnd.java:5
class Solution {
    public int calculateMinimumHP(int[][] dungeon) {
        return dungeon[dungeon.length][0];
    }
}
