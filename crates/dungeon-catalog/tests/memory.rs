//! Memory estimates against measured peaks. The heap is shared, so this is one test.

#[path = "../../dungeon-checkpoint/tests/stored/mod.rs"]
mod stored;

use std::alloc::System;

use dungeon_catalog::{Grid, Roster, Router, Solver, Strategy, Stream, strategies};
use dungeon_checkpoint::Checkpoint;
use dungeon_frontier::Frontier;
use dungeon_table::Bits;
use dungeon_testkit::Pattern;
use dungeon_wavefront::Wavefront;
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
use stored::Stored;

#[global_allocator]
static HEAP: PeakMemAlloc<System> = PeakMemAlloc::system();

fn peak<T>(run: impl FnOnce() -> T) -> u64 {
    HEAP.reset_peak_memory();
    std::hint::black_box(run());
    HEAP.get_peak_memory() as u64
}

/// The strategies whose memory the shape alone can bound.
fn bounded() -> impl Iterator<Item = Strategy> {
    strategies().into_iter().filter(|strategy| strategy.name() != "frontier")
}

#[test]
fn memory_is_as_promised() {
    // The threads allocate as they start, which must not fall into another strategy's peak.
    rayon::broadcast(|_| ());
    estimates_bound_the_peaks();
    so_they_do_with_tiles();
    absurd_shapes_do_not_overflow_an_estimate();
    routes_fit_their_budgets();
    a_grid_is_never_held_twice();
    nested_rows_are_solved_where_they_lie();
    rivals_cost_the_frontier_little_on_any_shape();
    the_frontier_keeps_to_its_limit();
    streams_keep_to_their_limits();
}

fn estimates_bound_the_peaks() {
    let shapes = [
        (1, 1),
        (1, 9000),
        (9000, 1),
        (3, 40_000),
        (40_000, 9),
        (33, 33),
        (300, 500),
        (1500, 1500),
    ];
    for (pattern, (rows, cols)) in
        [Pattern::Mixed, Pattern::Heavy].into_iter().flat_map(|p| shapes.map(|shape| (p, shape)))
    {
        let grid = pattern.grid(rows, cols, 1).unwrap();
        let check = |name: &str, estimate: Option<u64>, peak: u64| {
            let estimate = estimate.unwrap();
            assert!(peak <= estimate, "{name} on {rows}x{cols} took {peak} of {estimate}");
            let near = estimate <= 4 * peak + slack() || rows.min(cols) == 1;
            assert!(near, "{name} on {rows}x{cols} took only {peak} of {estimate}");
        };
        let roster = Roster::with([]).unwrap();
        let settings =
            ["checkpoint:k", "checkpoint:leaf"].map(|text| roster.tasks(text, true).unwrap());
        let settings = settings.concat();
        for strategy in bounded().chain(settings.iter().map(|task| task.strategy.clone())) {
            let solver = strategy.as_solver();
            check(
                solver.name(),
                solver.working_memory(rows, cols),
                peak(|| solver.min_health(&grid)),
            );
            if let Some(router) = strategy.as_router() {
                check(router.name(), router.route_memory(rows, cols), peak(|| router.route(&grid)));
            }
        }
    }
}

fn so_they_do_with_tiles() {
    for (solver, side) in [(Wavefront::default(), 3000), (Wavefront::with_tile(1, 1), 600)] {
        let grid = Pattern::Heavy.grid(side, side, 1).unwrap();
        let (peak, estimate) =
            (peak(|| solver.min_health(&grid)), solver.working_memory(side, side).unwrap());
        assert!(
            peak <= estimate && estimate <= 4 * peak + slack(),
            "{solver:?} took {peak} of {estimate}"
        );
    }
}

/// What an estimate may allow for starting the pool.
fn slack() -> u64 {
    (rayon::current_num_threads() as u64 + 2) * (8 << 10)
}

fn absurd_shapes_do_not_overflow_an_estimate() {
    for strategy in bounded() {
        for (rows, cols) in [(0, 0), (usize::MAX, usize::MAX), (2, usize::MAX), (usize::MAX, 1)] {
            let routing = strategy.as_router().and_then(|router| router.route_memory(rows, cols));
            assert!(strategy.as_solver().working_memory(rows, cols).is_some());
            assert_eq!(routing.is_some(), strategy.as_router().is_some());
        }
    }
}

fn routes_fit_their_budgets() {
    assert!(Bits.route_memory(12_000, 12_000).unwrap() <= 20 << 20);
    assert!(Checkpoint::default().route_memory(12_000, 12_000).unwrap() <= 8 << 20);
}

fn a_grid_is_never_held_twice() {
    for cols in [1000, 1024] {
        let (cells, rows) = (vec![-1; 500 * cols], vec![vec![-1; cols]; 500]);
        let quarter = size_of_val(&cells[..]) as u64 / 4;
        assert!(peak(|| Grid::new(500, cols, cells)) < quarter);
        assert!(peak(|| Grid::try_from(rows)) < quarter);
    }
}

fn nested_rows_are_solved_where_they_lie() {
    let mut cells = Pattern::Mixed.cells(3000, 3000, 1);
    let rows: Vec<Vec<_>> = (0..3000).map(|_| cells.by_ref().take(3000).collect()).collect();
    for strategy in strategies().iter().filter(|s| !["table", "memo"].contains(&s.name())) {
        let peak = peak(|| strategy.as_solver().calculate_minimum_hp(&rows).unwrap());
        assert!(peak < 2 << 20, "{strategy:?} took {peak}");
    }
}

fn rivals_cost_the_frontier_little_on_any_shape() {
    for (rows, cols) in [(3, 50_000), (50_000, 3), (100, 500)] {
        let grid = Pattern::Rivals.grid(rows, cols, 1).unwrap();
        let peak = peak(|| Frontier.min_health(&grid));
        // Room for 256 ways of 16 bytes, for each cell of the shorter side and for a spare.
        assert!(peak <= (rows.min(cols) as u64 + 2) * 4200, "{rows}x{cols} took {peak}");
    }
}

/// A square grid, up to 3000 a side, whose last cells have about `side² / 9` unbeaten ways.
///
/// Each block of 3x3 has a pit that leads to a potion. Of two routes through such pits, one has
/// always dipped lower and ended richer.
fn rungs(side: usize) -> Grid {
    let blocks = side / 3;
    let gain = blocks * blocks + 1;
    let cell = |value: usize| i32::try_from(value).unwrap_or(i32::MAX);
    Grid::from_fn(side, side, |row, col| {
        let (down, across) = (row / 3, col / 3);
        let dip = down * (gain + across + blocks) + across + 1;
        match (row % 3, col % 3) {
            (1, 2) => -cell(dip),
            (2, 1) => i32::MIN,
            (2, 2) => cell(dip + gain + across),
            _ => 0,
        }
    })
    .unwrap()
}

fn the_frontier_keeps_to_its_limit() {
    let (grid, task) = (rungs(150), Roster::with([]).unwrap().task("frontier", false).unwrap());
    let enough = peak(|| task.run(grid.view(), u64::MAX));
    assert!(enough > 500_000, "the grid is not hard: {enough}");
    for limit in [0, 1000, 100_000, enough / 2] {
        assert!(peak(|| assert_eq!(task.run(grid.view(), limit), None)) <= limit);
    }
    assert_eq!(task.run(grid.view(), enough), Some((Bits.min_health(&grid), None)));
}

fn streams_keep_to_their_limits() {
    let shapes = [(1, 1), (40, 40), (1100, 1000), (3, 100_000), (200, 5000)];
    for (rows, cols) in shapes.into_iter().flat_map(|(rows, cols)| [(rows, cols), (cols, rows)]) {
        for pattern in [Pattern::Corridor, Pattern::Heavy] {
            let grid = pattern.grid(rows, cols, 1).unwrap();
            let answer = Bits.min_health(&grid);
            for stream in [Stream::Rows, Stream::Bands, Stream::Route] {
                for source in &mut [false, true].map(|order| Stored::new(&grid, order)) {
                    let least = stream.least_memory(source);
                    assert!(stream.run(source, least - 1).is_err());
                    for limit in
                        [least, least * 3 / 2, least * 5, 4 << 20].map(|limit| limit.max(least))
                    {
                        let peak =
                            peak(|| assert_eq!(stream.run(source, limit).unwrap().0, answer));
                        assert!(peak <= limit, "{stream:?} on {rows}x{cols}: {peak} of {limit}");
                    }
                }
            }
        }
    }
}
