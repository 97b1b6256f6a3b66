class Solution {
    int calculateMinimumHP(List<List<Integer>> dungeon) {
        for (int row = dungeon.size() - 1, need = 1; row >= 0; row--, need = 1 << 30) {
            List<Integer> cells = dungeon.get(row);
            for (int col = cells.size() - 1; col >= 0; col--) {
                if (row + 1 < dungeon.size()) need = Math.min(need, dungeon.get(row + 1).get(col));
                need = Math.max(1, need - cells.get(col));
                cells.set(col, need);
            }
        }
        return dungeon.get(0).get(0);
    }
}
