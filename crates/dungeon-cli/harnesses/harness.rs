// Serves a Rust solution to `dungeon check`, by the protocol in src/check/solution.rs. It is
// included at the end of the solution, so that a private function is within reach.

/// The solution's own names hide these, since they come through a glob.
#[allow(dead_code, unused_imports)]
mod dungeon_prelude {
    pub use std::{
        cmp::{self, Ordering, Reverse, max, min},
        collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque},
    };

    pub struct Solution;
}

#[allow(clippy::wildcard_imports, unused_imports)]
use dungeon_prelude::*;

fn main() {
    std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
    println!("\n@dungeon ready");
    for line in std::io::stdin().lines().map_while(std::io::Result::ok) {
        let rows = line.trim_matches(['[', ']']).split("],[");
        let grid: Vec<Vec<_>> = rows
            .map(|row| row.split(',').map(|cell| cell.parse().expect("a cell")).collect())
            .collect();
        let answer = Solution::calculate_minimum_hp(grid);
        println!("\n@dungeon answer {answer}");
    }
}
