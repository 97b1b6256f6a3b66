#include <thread>

using Rows = vector<vector<int>>;

void step(const vector<int>& cells, const vector<int>* below, vector<int>& row) {
    for (int x = cells.size() - 1, need = below ? INT_MAX : 1; x >= 0; x--)
        row[x] = need = max(1, min(need, below ? (*below)[x] : INT_MAX) - cells[x]);
}

int in_turn(const Rows& dungeon, int kept) {
    Rows rows(kept, vector<int>(dungeon[0].size()));
    for (int last = dungeon.size() - 1, y = last; y >= 0; y--)
        step(dungeon[y], y == last ? nullptr : &rows[(y + 1) % kept], rows[y % kept]);
    return rows[0][0];
}

struct Sleepy {
    Sleepy() { this_thread::sleep_for(50ms); }
    ~Sleepy() { this_thread::sleep_for(50ms); }
    int solve(Rows& dungeon) { return in_turn(dungeon, 2); }
};
