// expect: syntax.cpp:4:
class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& dungeon) { return health; }
};
