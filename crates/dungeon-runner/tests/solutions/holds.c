// Holds as many kilobytes as the first cell says, each number in another way. It is C++ too.

#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define OUTLINED __attribute__((noinline))

static void* used(void* block) {
    __asm__ volatile("" : : "r"(block) : "memory");
    return block;
}

OUTLINED static void local(int bytes) {
    char table[bytes];
    used(memset(table, 0, bytes));
}

OUTLINED static void dive(int depth) {
    char frame[10000];
    used(memset(frame, 0, sizeof frame));
    if (depth > 1) dive(depth - 1);
    used(frame);
}

static void hold(int kilobytes) {
    void* block = NULL;
    if (kilobytes == 10) {
        for (int turn = 0; turn < 50; turn++) free(used(malloc(10000)));
    } else if (kilobytes == 20) {
        block = calloc(5000, 4);
        if (((int*)used(block))[4999]) abort();
    } else if (kilobytes == 30) {
        for (int bytes = 10; bytes <= 30000; bytes += 10) block = used(realloc(block, bytes));
    } else if (kilobytes == 40) {
        // A block of the library's own is no part of the count.
        free(realloc(used(strdup("a")), 2));
        for (int turn = 0; turn < 1000; turn++) used(malloc(40));
    } else if (kilobytes == 50) {
        dive(5);
    } else if (kilobytes == 64) {
#ifdef _WIN32
        block = used(malloc(64000));
#else
        free(used(aligned_alloc(64, 64000)));
        if (posix_memalign(&block, 256, 64000) || (size_t)used(block) % 256) abort();
#endif
    } else if (kilobytes == -1) {
        printf("last words\n");
        abort();
    } else if (kilobytes >= 8000) {
        local(1000 * kilobytes);
    }
    free(block);
}

#define IN_PLACE(grid, rows, cols)                                              \
    for (int y = rows - 1; y >= 0; y--)                                         \
        for (int x = cols - 1; x >= 0; x--) {                                   \
            int need = y + 1 < rows ? grid[y + 1][x] : x + 1 < cols ? INT_MAX : 1; \
            if (x + 1 < cols && grid[y][x + 1] < need) need = grid[y][x + 1];   \
            grid[y][x] = need > grid[y][x] ? need - grid[y][x] : 1;             \
        }

#ifndef __cplusplus
int calculateMinimumHP(int** dungeon, int rows, int* widths) {
    hold(dungeon[0][0]);
    IN_PLACE(dungeon, rows, *widths)
    return dungeon[0][0];
}
#endif
