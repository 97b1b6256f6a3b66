namespace puzzles {
struct DungeonGame {
    int calculateMinimumHP(const vector<vector<int>>& dungeon) const;
};

int DungeonGame::calculateMinimumHP(const vector<vector<int>>& dungeon) const {
    vector<int> needs(dungeon[0].size() + 1, 1e9);
    needs[dungeon[0].size() - 1] = 1;
    for (int y = dungeon.size() - 1; y >= 0; y--)
        for (int x = dungeon[0].size() - 1; x >= 0; x--)
            needs[x] = max<int>(1, min(needs[x], needs[x + 1]) - dungeon[y][x]);
    return needs[0];
}
}
