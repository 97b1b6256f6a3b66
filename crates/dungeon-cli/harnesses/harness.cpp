// Serves a C++ solution to `dungeon check`, by the protocol in src/check/solution.rs.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif

// All of this comes before the solution, out of reach of macros such as `#define int long long`.
namespace dungeon_check {

void say(const std::string& message) {
    std::cout.flush();
    std::printf("\n@dungeon %s\n", message.c_str());
    std::fflush(stdout);
}

// Reads the rest of a line such as [[1,2],[3,4]], after its first bracket.
template <class Grid>
Grid read_grid() {
    Grid grid;
    do {
        auto& row = grid.emplace_back();
        long long cell = 0;
        while (std::getchar() != ']' && std::scanf("%lld", &cell) == 1) {
            row.push_back(cell);
        }
    } while (std::getchar() == ',');
    std::getchar();
    return grid;
}

template <class Grid, class Solve>
int answer_with(Solve solve) {
    say("ready");
    while (std::getchar() == '[') {
        auto grid = read_grid<std::decay_t<Grid>>();
        say("answer " + std::to_string(solve(grid)));
    }
    return 0;
}

template <class Answer, class Grid>
int serve(Answer (*function)(Grid)) {
    return answer_with<Grid>(function);
}

// The object is on the heap, since it may hold a whole table.
template <class Answer, class Owner, class Grid>
int serve(Answer (Owner::*method)(Grid)) {
    return answer_with<Grid>([=](auto& grid) { return (*std::make_unique<Owner>().*method)(grid); });
}

template <class Answer, class Owner, class Grid>
int serve(Answer (Owner::*method)(Grid) const) {
    return answer_with<Grid>([=](auto& grid) { return (*std::make_unique<Owner>().*method)(grid); });
}

using Status = int;
Status start_solution();

}  // namespace dungeon_check

int main() {
    // What was printed before a crash must not be lost in a buffer.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    return dungeon_check::start_solution();
}

using namespace std;

#include "submitted.cpp"  // NOLINT(bugprone-suspicious-include)

dungeon_check::Status dungeon_check::start_solution() {
    return dungeon_check::serve(&::Solution::calculateMinimumHP);
}
