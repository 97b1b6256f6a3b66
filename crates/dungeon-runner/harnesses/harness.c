// Serves a C solution, by the protocol in this crate's README.

#include "dungeon_harness.h"

#if __has_include(<uthash.h>)
#include <uthash.h>
#endif

// NOLINTNEXTLINE(bugprone-easily-swappable-parameters)
__attribute__((noinline)) static double harness_solve(int** grid, int rows, int cols, int* widths);

static double harness_call(const int* cells, int rows, int cols) {
    // Each row is a block of its own, so that a sanitizer sees its ends.
    int** grid = malloc(rows * sizeof *grid);
    int* widths = malloc(rows * sizeof *widths);
    for (size_t row = 0, bytes = cols * sizeof *cells; row < (size_t)rows; row++) {
        grid[row] = memcpy(malloc(bytes), cells + row * cols, bytes);
        widths[row] = cols;
    }
    harness_start(grid);
    const double health = harness_stop(harness_solve(grid, rows, cols, widths));
    for (int row = 0; row < rows; row++) free(grid[row]);
    free(widths);
    free(grid);
    return health;
}

#include "submitted.c"  // NOLINT(bugprone-suspicious-include)

#undef rows
#undef cols
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"

// NOLINTNEXTLINE(bugprone-easily-swappable-parameters)
static double harness_solve(int** grid, int rows, int cols, int* widths) { return DUNGEON_CALL; }
