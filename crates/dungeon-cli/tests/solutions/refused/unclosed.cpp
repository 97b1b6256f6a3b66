// expect: a brace at unclosed.cpp:2 is never closed
class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        if (dungeon.empty()) { return 1;
    }
};
