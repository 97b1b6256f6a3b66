// Sets 100 kB aside as it loads, and holds 10 kB more in a call, all through its own `new`.

#include "holds.c"

void* operator new(size_t size) { return malloc(size); }
void operator delete(void* block) noexcept { free(block); }

char zeros[10000], ones[20000] = {1};
vector<char> made(30000);

struct Solution {
    char member[10000];

    int calculateMinimumHP(vector<vector<int>>& dungeon) {
        static char inner[40000];
        used(inner);
        used(member);
        IN_PLACE(dungeon, (int)dungeon.size(), (int)dungeon[0].size())
        return dungeon[0][0];
    }
};
