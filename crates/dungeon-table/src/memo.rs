use dungeon_core::{Bytes, GridView, Health, Solver, WALL, need};

/// Asks for the first cell's need, and remembers every need that this asks for in turn.
///
/// The recursion runs on a stack of its own, so no grid overflows the call stack.
///
/// ```
/// use dungeon_table::{Memo, Solver};
///
/// assert_eq!(Memo.calculate_minimum_hp(&[vec![-1; 1_000_000]])?, 1_000_001);
/// # Ok::<(), dungeon_table::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Memo;

/// No need is 0.
const UNKNOWN: Health = 0;

impl Solver for Memo {
    fn name(&self) -> &'static str {
        "memo"
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        let (rows, cols) = grid.shape();
        let mut needs = vec![UNKNOWN; rows * cols];
        // The cells that wait for an answer are always the start of one route.
        let mut waiting = Vec::with_capacity(rows + cols - 1);
        waiting.push((0, 0));
        while let Some(&(row, col)) = waiting.last() {
            let at = row * cols + col;
            let (below, right) = match (row + 1 < rows, col + 1 < cols) {
                (true, true) => (needs[at + cols], needs[at + 1]),
                (true, false) => (needs[at + cols], WALL),
                (false, true) => (WALL, needs[at + 1]),
                (false, false) => (1, WALL),
            };
            if below == UNKNOWN {
                waiting.push((row + 1, col));
            } else if right == UNKNOWN {
                waiting.push((row, col + 1));
            } else {
                needs[at] = need(grid[(row, col)], below, right);
                waiting.pop();
            }
        }
        needs[0]
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        let waiting = Bytes::of::<(usize, usize)>() * rows.saturating_add(cols);
        Some((Bytes::NEED * rows * cols + waiting).0)
    }
}
