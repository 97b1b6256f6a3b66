import java.util.Arrays;

public class Nested {
    class Solution {
        public int calculateMinimumHP(int[][] dungeon) {
            int[] needs = new int[dungeon[0].length + 1];
            Arrays.fill(needs, 1 << 30);
            needs[dungeon[0].length - 1] = 1;
            for (int y = dungeon.length - 1; y >= 0; y--)
                for (int x = dungeon[0].length - 1; x >= 0; x--)
                    needs[x] = Math.max(1, Math.min(needs[x], needs[x + 1]) - dungeon[y][x]);
            return needs[0];
        }
    }

    class FirstTry {
        public int calculateMinimumHP(int[][] dungeon) {
            return 0;
        }
    }
}

class Pair {}
