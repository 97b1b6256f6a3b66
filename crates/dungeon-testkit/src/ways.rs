//! The ways that some patterns lay through their random cells. Each is asked for the index of every
//! cell in turn, and gives those that lie on it, so that a grid can be written without being held.

use crate::dice::Dice;

pub type Overlay = Box<dyn FnMut(usize) -> Option<i32> + Send>;

/// Straight runs of up to 8 cells, each the more likely to go the way that has further to go.
pub fn corridor(rows: usize, cols: usize, mut dice: Dice) -> Overlay {
    let (mut downs, mut rights) = (rows - 1, cols - 1);
    // The index of the corridor's next cell, and the steps that are left of the run from there.
    let (mut next, mut run, mut stride) = (0, 0_usize, 0);
    Box::new(move |at| {
        if at != next {
            return None;
        }
        let cell = dice.cell(&(-9..=-1));
        if run == 0 && downs + rights > 0 {
            let down = dice.index(downs + rights) < downs;
            let left = if down { &mut downs } else { &mut rights };
            run = 1 + dice.index(8.min(*left));
            stride = if down { cols } else { 1 };
            *left -= run;
        }
        run = run.saturating_sub(1);
        next += stride;
        Some(cell)
    })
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
pub fn ladder(rows: usize, cols: usize, mut dice: Dice) -> Overlay {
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

    Box::new(move |at| {
        let (along, across) = if upright { (at / cols, at % cols) } else { (at % cols, at / cols) };
        let (rung, to_go) = (along / gap, gap - 1 - along % gap);
        match (across, to_go) {
            _ if (along + 1, across + 1) == (length, width) => Some(toll),
            (0, 1) if rung < rungs => Some(pits[rung]),
            (0, 0) => Some(potions[rung]),
            _ => (across == 0 || to_go == 0 || across + 1 == width).then_some(0),
        }
    })
}
