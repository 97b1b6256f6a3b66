class Solution {
    int[][] dungeon;
    int[] memo;

    int calculateMinimumHP(int[][] dungeon) {
        this.dungeon = dungeon;
        memo = new int[dungeon.length * dungeon[0].length];
        return need(0, 0);
    }

    int need(int row, int col) {
        int rows = dungeon.length, cols = dungeon[0].length, at = row * cols + col;
        if (row == rows || col == cols) return row + col == rows + cols - 1 ? 1 : 1 << 30;
        if (memo[at] == 0) {
            int onward = Math.min(need(row + 1, col), need(row, col + 1));
            memo[at] = Math.max(1, onward - dungeon[row][col]);
        }
        return memo[at];
    }
}
