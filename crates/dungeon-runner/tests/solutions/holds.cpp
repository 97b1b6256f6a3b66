// Holds as many kilobytes as the first cell says, in the ways of C and in some more.

#include "holds.c"
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

struct alignas(128) Line {
    char bytes[128];
};

int calculateMinimumHP(vector<vector<int>> dungeon) {
    const int kilobytes = dungeon[0][0];
    ios::sync_with_stdio(false);
    hold(kilobytes);
    if (kilobytes == 70) {
        for (int turn = 0; turn < 3; turn++) delete[] (char*)used(new char[70000]);
    } else if (kilobytes == 80) {
        unique_ptr<void, decltype(&free)> block(used(std::malloc(80000)), &std::free);
    } else if (kilobytes == 90) {
        used(string(90000, 'a').data());
    } else if (kilobytes == 128) {
        if ((size_t)used(vector<Line>(1000).data()) % 128) abort();
    }
    IN_PLACE(dungeon, (int)dungeon.size(), (int)dungeon[0].size())
    return dungeon[0][0];
}
