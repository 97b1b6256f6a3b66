//! One module of a crate of solutions.
#![deny(warnings)]

use crate::kit::{expect, grid};
use practice_kit::timed;
use std::cmp::{max, min};

mod kit;

pub struct Solution {}

impl Solution {
    fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        let cols = dungeon[0].len();
        let mut needs = vec![i32::MAX; cols + 1];
        needs[cols - 1] = 1;
        for row in dungeon.iter().rev() {
            for x in (0..cols).rev() {
                needs[x] = max(1, min(needs[x], needs[x + 1]) - row[x]);
            }
        }
        print!("{{ {}", needs[0]);
        needs[0]
    }
}

/// Tries the example.
#[allow(unused)]
fn main() {
    expect(grid!["}"], '{');
}

#[cfg(test)]
mod tests {
    use super::*;
}
