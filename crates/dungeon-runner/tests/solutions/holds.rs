// Holds as many kilobytes as the first cell says, each number in another way.

use std::hint::black_box;

#[inline(never)]
fn local<const BYTES: usize>() {
    black_box(&mut [0_u8; BYTES]);
}

fn calculate_minimum_hp(mut dungeon: Vec<Vec<i32>>) -> i32 {
    match dungeon[0][0] {
        10 => (0..50).for_each(|_| drop(black_box(vec![1_u8; 10_000]))),
        20 => drop(black_box(vec![0_u8; 20_000])),
        30 => black_box(vec![1_u8; 20_000]).reserve_exact(10_000),
        8200 => local::<8_200_000>(),
        9000 => local::<9_000_000>(),
        -1 => panic!("last words"),
        _ => {}
    }
    let keeps_table = dungeon[0][0] == 8;
    // This frees the grid row by row.
    let mut below: Option<Vec<i32>> = None;
    while let Some(mut row) = dungeon.pop() {
        let mut need = if below.is_some() { i32::MAX } else { 1 };
        for x in (0..row.len()).rev() {
            need = max(1, below.as_ref().map_or(need, |below| min(need, below[x])) - row[x]);
            row[x] = need;
        }
        if keeps_table {
            black_box(row.clone().leak());
        }
        below = Some(row);
    }
    below.unwrap()[0]
}
