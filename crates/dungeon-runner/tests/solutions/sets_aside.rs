// Sets 100 kB aside as it loads, and holds 10 kB more in a call. It has an allocator of its own.

use std::{alloc::System, cell::RefCell, hint::black_box, sync::Mutex};

#[global_allocator]
static OWN: System = System;

static ZEROS: Mutex<[u8; 30_000]> = Mutex::new([0; 30_000]);
static ONES: Mutex<[u8; 50_000]> = Mutex::new([1; 50_000]);

thread_local!(static LOCAL: RefCell<[u8; 20_000]> = const { RefCell::new([0; 20_000]) });

fn calculate_minimum_hp(dungeon: &[Vec<i32>]) -> i32 {
    black_box((&ZEROS, &ONES, LOCAL.with(RefCell::as_ptr)));
    let mut needs = black_box(vec![i32::MAX; 2500]);
    needs[dungeon[0].len() - 1] = 1;
    for row in dungeon.iter().rev() {
        for x in (0..row.len()).rev() {
            needs[x] = max(1, min(needs[x], needs[x + 1]) - row[x]);
        }
    }
    needs[0]
}
