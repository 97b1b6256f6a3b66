package puzzles.hard;

import static java.lang.Math.max;
import static org.junit.Assert.*;

import javafx.util.Pair;
import kit.*;
import org.junit.Test;

/** 地下城游戏 { */
@Puzzle(number = 174)
public final class DungeonGame {
    private int calls;

    public int calculateMinimumHP(int[][] dungeon) {
        int[] needs = new int[dungeon[0].length + 1];
        Arrays.fill(needs, Integer.MAX_VALUE);
        needs[dungeon[0].length - 1] = 1;
        for (int y = dungeon.length - 1; y >= 0; y--)
            for (int x = dungeon[0].length - 1; x >= 0; x--)
                needs[x] = max(1, Math.min(needs[x], needs[x + 1]) - dungeon[y][x]);
        System.out.print(new Pair<>("calls", calls).getValue());
        return needs[0] + calls++;
    }

    @Test(timeout = 10)
    public void example() {
        assertEquals(1, calculateMinimumHP(new int[][] {{0}}));
    }

    private static void test(String grid) {
        Kit.expect(grid);
    }

    public static void main(String[] args) throws Exception {
        test("}");
    }
}
