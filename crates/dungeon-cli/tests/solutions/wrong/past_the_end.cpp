// expect: crashed (signal: 6 (SIGABRT)
// expect: rows: 1
// expect: < this->size()
class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        cout << "rows: " << dungeon.size() << "\n";
        return dungeon[dungeon.size()][0];
    }
};
