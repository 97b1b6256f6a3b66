// Serves a Rust solution, by the protocol in this crate's README. It is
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

#[cfg(weighed)]
mod dungeon_weigh;

mod dungeon_harness {
    use std::{
        fmt::Display,
        hint::black_box,
        io::{self, Read},
        time::Instant,
    };

    pub fn serve<Health: Display>(
        solve: impl Fn(&mut Vec<Vec<DUNGEON_CELL>>, usize, usize) -> Health,
    ) -> io::Result<()> {
        std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
        println!("\n@dungeon ready");
        let mut cells: Vec<Vec<_>> = Vec::new();
        // Standard input stays unlocked between the requests.
        for line in std::iter::from_fn(|| io::stdin().lines().next()) {
            let line = line?;
            let numbers: Vec<i32> = line.split(' ').flat_map(str::parse).collect();
            if line.starts_with("grid") {
                let mut bytes = vec![0; 4 * numbers[1].unsigned_abs() as usize];
                let cell = |b: &[u8]| i32::from_ne_bytes([b[0], b[1], b[2], b[3]]).into();
                cells.clear();
                for _ in 0..numbers[0] {
                    io::stdin().read_exact(&mut bytes)?;
                    cells.push(bytes.chunks(4).map(cell).collect());
                }
                continue;
            }
            let (mut nanos, mut answers) = (0, Vec::new());
            for made in 0..numbers[1] {
                cells[0][0] = (numbers[0] + made).into();
                let mut grid = black_box(cells.clone());
                let call = |grid: &mut _| solve(grid, cells.len(), cells[0].len());
                #[cfg(weighed)]
                let call = |grid| super::dungeon_weigh::weigh(grid, &call);
                let start = Instant::now();
                let health = black_box(call(&mut grid));
                nanos += start.elapsed().as_nanos();
                answers.push(health.to_string());
            }
            println!("\n@dungeon answers {nanos}\t{}", answers.join("\t"));
        }
        Ok(())
    }
}

fn main() -> std::io::Result<()> {
    let serve = || dungeon_harness::serve(|grid, rows, cols| DUNGEON_CALL);
    // On Unix the stack is set from outside, since a second thread would slow `malloc` down.
    if cfg!(all(unix, not(weighed))) {
        return serve();
    }
    let stack = if cfg!(weighed) { 16 << 20 } else { 8 << 20 };
    let thread = std::thread::Builder::new().name("main".into()).stack_size(stack).spawn(serve)?;
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
