//! A process has one global pool, so this test has a process to itself.

use dungeon_wavefront::{Diagonal, Grid, Solver, Wavefront};

#[test]
fn an_estimate_or_a_small_grid_leaves_the_global_pool_to_the_caller() {
    assert!(Diagonal.working_memory(12_000, 12_000).is_some());
    assert!(Wavefront::default().working_memory(12_000, 12_000).is_some());
    let grid = Grid::new(200, 200, vec![-1; 200 * 200]).unwrap();
    assert_eq!(Wavefront::default().min_health(&grid), 400);
    assert!(rayon::ThreadPoolBuilder::new().build_global().is_ok());
}
