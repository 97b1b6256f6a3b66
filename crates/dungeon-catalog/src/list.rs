//! Our own strategies, and their settings.

use dungeon_bisect::Bisect;
use dungeon_checkpoint::Checkpoint;
use dungeon_frontier::Frontier;
use dungeon_rolling::{Hirschberg, Rolling};
use dungeon_simd::Simd;
use dungeon_squeeze::Squeeze;
use dungeon_table::{Bits, Memo, Table};
use dungeon_wavefront::{Diagonal, Wavefront};

use crate::{shape::Shape, strategy::Strategy, stream::Stream};

/// Every strategy. Orders are for `m` rows, `n` columns, `p` threads, an answer up to `h`, and up
/// to `f` unbeaten ways to a cell.
#[must_use]
pub fn strategies() -> Vec<Strategy> {
    vec![
        Strategy::router(Table).about("the whole table, bottom-up", "mn", "mn"),
        Strategy::solver(Memo).about("the whole table, top-down", "mn", "mn"),
        Strategy::router(Bits).about("one row, and a direction bit a cell", "mn", "mn bits"),
        Strategy::solver(Rolling).about("one row", "mn", "n").streams(Stream::Rows),
        Strategy::router(Hirschberg)
            .about("one row, and the route by halves", "mn", "m + n")
            .defers(|_, route| (!route).then_some("rolling")),
        Strategy::solver(Bisect).about("binary search on the health", "mn log h", "n"),
        Strategy::solver(Diagonal).about(
            "the cells of a diagonal in parallel",
            "mn/p + m + n",
            "m",
        ),
        Strategy::solver(Simd)
            .about("32 rows at once in vector registers", "mn", "min(m, n)")
            .streams(Stream::Bands),
        wavefront().about("simd on tiles in parallel", "mn/p + m + n", "m + n"),
        checkpoint(Checkpoint::default()).about(
            "simd, with cuts kept for the route",
            "mn",
            "k(m + n)",
        ),
        Strategy::solver(Frontier)
            .about("forward, with every unbeaten way", "mnf", "f min(m, n)")
            .bounded(Frontier::min_health_within),
        Strategy::solver(Squeeze)
            .about("a corner and one walk, or else simd", "m + n to mn", "min(m, n)")
            .defers(|grid, _| dungeon_squeeze::prove(grid).is_none().then_some("simd")),
    ]
}

fn checkpoint(router: Checkpoint) -> Strategy {
    Strategy::router(router)
        .defers(move |grid, route| {
            if !route {
                return Some("simd");
            }
            (!router.cuts(grid.shape())).then_some("checkpoint without cuts")
        })
        .route_setting("k", 2, &[2, 4, 8, 12, 32], move |k| checkpoint(router.k(k)))
        .route_setting("leaf", 1, &[16, 64, 256, 1024], move |leaf| checkpoint(router.leaf(leaf)))
        .streams(Stream::Bands)
        .streams(Stream::Route)
}

fn wavefront() -> Strategy {
    let of = |solver: Wavefront| {
        Strategy::solver(solver)
            .streams(Stream::Bands)
            .defers(move |grid, _| (!solver.shares(grid.shape())).then_some("simd"))
    };
    let tiles = [(16, 256), (64, 512), (128, 1024), (256, 2048), (512, 4096)];
    let tiles = tiles.map(|(rows, cols)| Shape { rows, cols });
    of(Wavefront::default())
        .setting("tile", tiles, move |tile| of(Wavefront::with_tile(tile.rows, tile.cols)))
}
