//! The upper bound: any route on which the knight lives.
//!
//! The walk heads straight for the last cell, in legs. A leg takes it one lane over, a row on a wide
//! grid and a column on a tall one, and it changes lane wherever that leaves the most health.
//!
//! ```text
//! > v . .
//! . > > > > > v            two legs of three steps along
//!       . . . *
//! ```
//!
//! The shape alone says where the legs end. So no load waits for a choice, as it would if each step
//! took the better neighbour, and the CPU fetches many cells at once.

use dungeon_core::{GridView, Health};

use crate::knight::cross;

/// Walks on from the first cell of `rest`, which the knight leaves with `health`. Gives his health
/// where he ends, alive in the last cell or dead, and the moves that he made.
pub fn walk(rest: GridView<'_>, health: Health) -> (Health, usize) {
    let (rows, cols) = rest.shape();
    if rows <= cols {
        legs(health, rows, cols, |lane, at| rest[(lane, at)])
    } else {
        legs(health, cols, rows, |lane, at| rest[(at, lane)])
    }
}

/// Walks on from the first cell of the first lane. Gives the health at the end, and the moves made.
fn legs(
    mut health: Health,
    lanes: usize,
    length: usize,
    cell: impl Fn(usize, usize) -> i32,
) -> (Health, usize) {
    let (mut lane, mut at) = (0, 0);
    while health > 0 && lane < lanes - 1 {
        lane += 1;
        // A long leg swings widely, so the first ones are short, while he has little in hand.
        let leg = ((length - 1 - at) / (lanes - lane)).min(1 + at / 4);
        let mut in_old_lane = health;
        health = cross(cell(lane, at), in_old_lane, 0);
        for _ in 0..leg {
            at += 1;
            in_old_lane = cross(cell(lane - 1, at), in_old_lane, 0);
            health = cross(cell(lane, at), in_old_lane, health);
        }
    }
    while health > 0 && at < length - 1 {
        at += 1;
        health += Health::from(cell(lane, at));
    }
    (health, lane + at)
}
