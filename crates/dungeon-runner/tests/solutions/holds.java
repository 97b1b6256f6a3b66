class Solution {
    static final byte[] SET_ASIDE = new byte[100_000];
    static final java.util.regex.Pattern IMPORTED = java.util.regex.Pattern.compile("\\p{L}+");
    static byte[] held;

    int inPlace(int[][] dungeon, boolean litters) {
        for (int row = dungeon.length - 1, need = 1; row >= 0; row--, need = 1 << 30) {
            if (litters) held = new byte[4000];
            for (int col = dungeon[row].length - 1; col >= 0; col--) {
                if (row + 1 < dungeon.length) need = Math.min(need, dungeon[row + 1][col]);
                dungeon[row][col] = need = Math.max(1, need - dungeon[row][col]);
            }
        }
        return dungeon[0][0];
    }

    int dive(int[][] dungeon, int depth) {
        return depth == 0 ? inPlace(dungeon, false) : dive(dungeon, depth - 1);
    }

    int calculateMinimumHP(int[][] dungeon) {
        int way = dungeon[0][0];
        if (way == -301) held = new byte[40_000];
        return way == -303 ? dive(dungeon, 4000) : inPlace(dungeon, way == -302);
    }
}
