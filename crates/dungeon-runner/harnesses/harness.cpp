// Serves a C++ solution, by the protocol in this crate's README.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <chrono>
#include <cmath>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <ranges>
#include <set>
#include <span>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <valarray>
#include <variant>
#include <vector>
#endif

#include "dungeon_harness.h"

using namespace std;

#include "submitted.cpp"  // NOLINT(bugprone-suspicious-include)

#undef double
#undef rows
#undef cols

// NOLINTNEXTLINE(bugprone-easily-swappable-parameters)
static double harness_call(const int32_t* cells, int32_t rows, int32_t cols) {
    // After `#define int long long`, these are the cells that the solution takes.
    vector<vector<DUNGEON_CELL>> grid(rows);
    for (auto& row : grid) {
        row.assign(cells, cells + cols);
        cells += cols;
    }
    auto harness_solve = [&]() __attribute__((noinline)) {
        // The object is on the heap, since it may hold a whole table.
        auto owner = make_unique<DUNGEON_SETUP>();
        // This runs within the expression that calls the solution, and so before a grid that it
        // took by value is freed.
        auto finish = [&](double health) {
            owner.reset();
            return harness_stop(health);
        };
        return finish(DUNGEON_CALL);
    };
    harness_start(&grid);
    const double health = harness_solve();
    cout.flush();
    return health;
}
