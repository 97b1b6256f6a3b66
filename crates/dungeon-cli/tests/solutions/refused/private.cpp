// expect: private.cpp:3; it expects `class Solution { public:
class Solution {
    int calculateMinimumHP(vector<vector<int>>& dungeon) { return 1; }
};
