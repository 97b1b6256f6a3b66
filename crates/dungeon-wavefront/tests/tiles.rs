//! Tiles of every kind on pools of several sizes.

use dungeon_simd::Simd;
use dungeon_testkit::Pattern;
use dungeon_wavefront::{Diagonal, Solver, Wavefront};
use rayon::prelude::*;

fn on_each_pool(test: impl Fn() + Sync) {
    for threads in [1, 2, 7] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&test);
    }
}

#[test]
fn tiny_and_odd_tiles() {
    let tiles =
        [(0, 0), (1, 9), (2, 3), (7, 5), (32, 8), (17, 33), (5, usize::MAX), (usize::MAX, 5)];
    on_each_pool(|| {
        for pattern in [Pattern::Mixed, Pattern::Corridor, Pattern::Heavy] {
            for (rows, cols) in [(1, 50), (50, 1), (2, 2), (34, 66), (67, 41)] {
                let grid = pattern.grid(rows, cols, 3).unwrap();
                for (height, width) in tiles {
                    let health = Wavefront::with_tile(height, width).min_health(&grid);
                    assert_eq!(
                        health,
                        Simd.min_health(&grid),
                        "{pattern} {rows}x{cols} in {height}x{width}"
                    );
                }
            }
        }
    });
}

#[test]
fn grids_large_enough_to_share() {
    for (rows, cols) in [(1500, 1500), (3000, 3072), (100, 90_000)] {
        let grid = Pattern::Corridor.grid(rows, cols, 4).unwrap();
        let answer = Simd.min_health(&grid);
        on_each_pool(|| {
            assert_eq!(Wavefront::default().shares((rows, cols)), rayon::current_num_threads() > 1);
            assert_eq!(Wavefront::default().min_health(&grid), answer);
            assert_eq!(Diagonal.min_health(&grid), answer);
        });
    }
}

#[test]
fn callers_inside_a_busy_pool_and_beside_it() {
    let grids = [0, 1, 2, 3].map(|seed| Pattern::Corridor.grid(150, 200, seed).unwrap());
    let solve_all = || {
        (0..24).into_par_iter().for_each(|turn| {
            let grid = &grids[turn % 4];
            assert_eq!(Wavefront::with_tile(16, 30).min_health(grid), Simd.min_health(grid));
        });
    };
    on_each_pool(solve_all);
    std::thread::scope(|scope| {
        for grid in &grids {
            scope.spawn(solve_all);
            scope.spawn(|| {
                assert_eq!(Wavefront::with_tile(20, 20).min_health(grid), Simd.min_health(grid));
            });
        }
    });
}
