//! The ways that some patterns lay through their random cells. Each gives its cells with their
//! indexes, row after row, so that a grid can be written without being held.

use std::{
    iter::{from_fn, once},
    ops::RangeInclusive,
};

use crate::dice::Dice;

/// Straight runs of up to 8 cells, each the more likely to go the way that has further to go.
pub fn corridor(rows: usize, cols: usize, mut dice: Dice) -> impl Iterator<Item = (usize, i32)> {
    const CHEAP: RangeInclusive<i32> = -9..=-1;
    let (mut downs, mut rights) = (rows - 1, cols - 1);
    let (mut at, mut run, mut stride) = (0, 0, 0);
    once((0, dice.cell(&CHEAP))).chain(from_fn(move || {
        if run == 0 {
            if downs + rights == 0 {
                return None;
            }
            let down = dice.index(downs + rights) < downs;
            let left = if down { &mut downs } else { &mut rights };
            (run, stride) = (1 + dice.index(8.min(*left)), if down { cols } else { 1 });
            *left -= run;
        }
        run -= 1;
        at += stride;
        Some((at, dice.cell(&CHEAP)))
    }))
}

/// A ladder along the longer side, with a rival route for each rung.
///
/// ```text
/// -1  2 -3  4 -5  6    the sums go -1, 1, -2, 2, -3, 3
///  .  0  .  0  .  0
///  0  0  0  0  0 -4    the second rung wins: it dips to -2, and ends there
/// ```
///
/// On the first rail a pit and a potion stand before each rung, so the longer the knight keeps to
/// it, the lower he has dipped and the richer he is. The rungs and the other rail are free. The last
/// cell takes as much as one potion gave, which brings that rival back to his lowest point: the
/// poorer ones end lower, and the richer ones have been lower. No other cell may be a potion.
pub fn ladder(rows: usize, cols: usize, mut dice: Dice) -> impl Iterator<Item = (usize, i32)> {
    /// Two peaks, one of each sign, must be within one cell's ±1000 of each other.
    const PEAK: usize = 500;
    let upright = rows > cols || (rows == cols && dice.index(2) == 0);
    let (length, width) = if upright { (rows, cols) } else { (cols, rows) };
    let gap = length.div_ceil(PEAK / 2).max(2);
    let rungs = length / gap;

    let growth = 1..=i32::try_from(PEAK / rungs.max(1)).expect("at most PEAK");
    let (mut dip, mut sum) = (0, 0);
    let (mut pits, mut potions) = (Vec::new(), Vec::new());
    for _ in 0..rungs {
        dip += dice.cell(&growth);
        pits.push(-dip - sum);
        sum += dice.cell(&growth);
        potions.push(dip + sum);
    }
    let toll = potions.get(dice.index(rungs)).map_or(0, |potion| -potion);

    let cell = move |along: usize, across: usize| {
        let (rung, to_go) = (along / gap, gap - 1 - along % gap);
        match (across, to_go) {
            _ if (along + 1, across + 1) == (length, width) => Some(toll),
            (0, 1) if rung < rungs => Some(pits[rung]),
            (0, 0) => Some(potions[rung]),
            _ => (across == 0 || to_go == 0 || across + 1 == width).then_some(0),
        }
    };
    let places = (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)));
    places.filter_map(move |(row, col)| {
        let cell = if upright { cell(row, col) } else { cell(col, row) };
        Some((row * cols + col, cell?))
    })
}
