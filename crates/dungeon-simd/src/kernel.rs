//! The kernel. It computes just what this plain loop does:
//!
//! ```text
//! for row in bottom to top:
//!     for col in right to left:
//!         need[row][col] = max(1, min(need[row + 1][col], need[row][col + 1]) - cell[row][col])
//! ```
//!
//! These are the changes to it, each with its reason.
//!
//! 1. **Each lane has its own rows, and trails the lane below.** A cell waits for the one on its
//!    right, so the cells of a row cannot share a vector. Those on a slanted line can.
//! 2. **A turn takes four columns.** Four cells of a row are one load. A transposition then makes
//!    a vector for each column, in a few shuffles and with no gather.
//! 3. **A lane has four rows, its *layers*.** The needs under a layer are the four vectors that the
//!    layer below has just made, so needs cross lanes only once for sixteen vectors of work. The
//!    CPU also overlaps the layers, where a single row would wait for each of its own results.
//! 4. **A lane that finishes goes straight on to the next strip.** Otherwise the lanes would be
//!    idle for seven turns of each strip. For those turns, the *seam*, the ends of the rows are
//!    copied side by side, so that no load needs a special case.
//! 5. **Lanes are 32 bits wide until one overflows,** since twice as many then fit in a register.
//!    A need that has overflowed wins every minimum. So only the minimums of every other layer are
//!    checked, as those see the needs of both layers.
//! 6. **Only the top row is stored,** unless more is wanted. The latest eight turns are then kept
//!    in a *trace*, which is just enough to pick any column from.
//! 7. **Cells are [prefetched](crate::prefetch),** as the CPU does not follow 32 rows by itself.
//! 8. **Rows that [collide](crate::layout::collide) are copied** 32 cells at a time. They cannot
//!    stay in the L1 cache, so each of their lines would otherwise be fetched four times.

use std::{hint::black_box, ops::Range};

use dungeon_core::WALL;
use fearless_simd::{Level, dispatch, prelude::*};

use crate::{
    lanes::{Lane, Lanes, shift, solve, transpose},
    layout::{Downs, HEIGHT, LANES, LEAD, NARROWEST, Rows, each, margin},
    prefetch::Prefetcher,
};

/// The modes of [`Kernel::run`], which can be or-ed together. This one only finds the top row.
pub const PLAIN: u8 = 0;
/// Keeps the trace, which a strip that is short of rows needs for its top row.
pub const TRACE: u8 = 1;
/// Takes turns of the seam, which are the last eight of a strip.
pub const SEAM: u8 = 2;
/// Notes the best move from each cell.
pub const CHOOSE: u8 = 4;
/// Copies the cells of eight turns at a time. It must stop eight turns short of the seam.
pub const COPY: u8 = 8;

/// What the kernel reads and writes in one strip. Its turns are numbered from its own left end.
pub struct Strip<'a, L> {
    pub rows: &'a Rows<'a>,
    /// The rows of the strip above.
    pub next: &'a Rows<'a>,
    /// How many of `rows`, from the top, only fill the strip up.
    pub missing: usize,
    /// The number that its turn 0 has in the block.
    pub first_turn: usize,
    /// The needs under the strip and those of its top row, margin included.
    pub below: &'a [[L; 4]],
    pub top: &'a mut [[L; 4]],
    /// Gets the choices, by the turns of the block.
    pub downs: &'a mut [Downs],
    pub prefetcher: Prefetcher<'a>,
}

/// Four vectors in memory: one for each column of a turn, or one for each layer.
type Vectors<L> = [[L; LANES]; 4];

/// Eight turns of cells for each row, with room for a copy to run over by the margin.
type Copies = [[i32; NARROWEST + 8]; HEIGHT];

/// What the kernel carries from one run to the next.
#[repr(C, align(64))]
pub struct Kernel<L> {
    /// The latest needs of the top layer, and the latest need of each layer.
    needs: Vectors<L>,
    right: Vectors<L>,
    /// The needs right of the next strip, by layer.
    pub entering: Vectors<L>,
    /// Every need of the latest turns, in a ring.
    trace: [[Vectors<L>; 4]; LANES],
    /// The cells that each row meets in eight turns. In a seam, those are the right end of the next
    /// strip's row, the margin, and its own left end.
    pub copies: Copies,
}

impl<L: Lane> Kernel<L> {
    #[inline(always)]
    pub fn new() -> Self {
        let (ones, zeros) = ([[L::ONE; _]; _], [[L::from(0); _]; _]);
        Self {
            needs: ones,
            right: ones,
            entering: [[L::encode(WALL); _]; _],
            trace: [[zeros; _]; _],
            copies: [[0; _]; _],
        }
    }

    /// The need of `row` at the column that the top lane has at this `turn` of the block and `step`.
    #[inline(always)]
    pub fn traced(&self, row: usize, turn: usize, step: usize) -> L {
        let (lane, layer) = (row / 4 % LANES, row % 4);
        self.trace[(turn + lane) % LANES][layer][step][lane]
    }

    /// Takes these `turns` of a strip, last first. Returns `None` if a lane overflows. Short of
    /// the left edge, that may be left for the next run to find.
    #[inline(always)]
    pub fn run<S: Simd, const MODE: u8>(
        &mut self,
        simd: S,
        strip: &mut Strip<L>,
        turns: Range<usize>,
    ) -> Option<()> {
        // As constants, these keep the other modes' code from the optimiser, which saves build time.
        let (traces, in_seam) = (const { MODE & TRACE != 0 }, const { MODE & SEAM != 0 });
        let (chooses, copying) = (const { MODE & CHOOSE != 0 }, const { MODE & COPY != 0 });
        let Strip { rows, missing, first_turn, below, prefetcher, .. } = *strip;
        let (top, downs) = (&mut strip.top[..below.len()], &mut *strip.downs);
        let width = rows[0].len();
        // Cut to one length, the rows share a bounds check.
        let rows = if in_seam {
            [[&[][..]; 4]; LANES]
        } else {
            each!(lane in ..8 => each!(layer in ..4 => &rows[4 * lane + layer][..width]))
        };
        // This mask changes no turn. It keeps the optimiser from trading one index for 32 pointers.
        let opaque = black_box(usize::MAX);

        let (load, splat) = (L::Vector::<S>::load_array, L::Vector::<S>::splat);
        let mut needs = each!(step in ..4 => load(simd, self.needs[step]));
        let mut right = each!(layer in ..4 => load(simd, self.right[layer]));
        for turn in turns.clone().rev() {
            let turn = if in_seam { turn % LANES } else { turn & opaque };
            prefetcher.fetch(turn);
            // Once the bottom lane is in the next strip, this strip's top row is under it.
            let has_entered = in_seam && turn < LEAD;
            let under = if has_entered { top[top.len() + turn - LEAD] } else { below[turn - LEAD] };
            for step in 0..4 {
                needs[step] = shift(simd, needs[step], under[step]);
            }

            // The bottom lane's first column, and which of the copied turns this is.
            let col = (4 * turn).wrapping_sub(4 * LEAD + margin(width));
            let copied = if in_seam { turn } else { turn.wrapping_sub(turns.end) % LANES };
            if copying && copied == LEAD {
                let reach = col - 4 * LEAD..col + NARROWEST;
                each!(layer in ..4 => for lane in 0..LANES {
                    let cells = &rows[lane][layer][reach.clone()][4 * (LEAD - lane)..][..NARROWEST];
                    self.copies[4 * lane + layer][..NARROWEST].copy_from_slice(cells);
                });
            }

            let (top, mut choices) = (&mut top[turn], [[0; 4]; 4]);
            each!(layer in [3, 2, 1, 0] => {
                let mut quads = [[0; 4]; LANES];
                for lane in 0..LANES {
                    let cells = if in_seam || copying {
                        &self.copies[4 * lane + layer][4 * copied..]
                    } else {
                        &rows[lane][layer][col..col + NARROWEST][4 * (LEAD - lane)..]
                    };
                    quads[lane].copy_from_slice(&cells[..4]);
                }
                let cells = transpose(simd, quads);
                let mut seen = splat(simd, L::from(0));
                for step in (0..4).rev() {
                    if chooses {
                        choices[layer][step] = needs[step].is_under(right[layer]);
                    }
                    let (least, need) = solve(simd, cells[step], needs[step], right[layer]);
                    seen |= least;
                    needs[step] = need;
                    right[layer] = need;
                    if traces {
                        self.trace[(first_turn + turn) % LANES][layer][step] = need.to_array();
                    }
                }
                if in_seam {
                    // The lane that has reached the left edge starts on its next row.
                    seen |= right[layer];
                    let leaves = <L::Vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, 1 << turn);
                    right[layer] = leaves.select(load(simd, self.entering[layer]), right[layer]);
                }
                // Without this barrier, the optimiser loads every layer first and runs out of registers.
                black_box(());
                if layer.is_multiple_of(2) && seen.overflowed() {
                    return None;
                }
            });

            if chooses {
                // In a sweep's first seam, lanes that have not entered keep what they chose in 32 bits.
                let kept = if in_seam && missing == HEIGHT { u8::MAX >> (LEAD - turn) } else { 0 };
                let downs = &mut downs[first_turn + turn];
                for (down, choice) in downs.iter_mut().zip(choices.as_flattened()) {
                    *down = *down & kept | choice & !kept;
                }
            }
            if !traces {
                // Lane 0 of each vector.
                let firsts = needs[0].zip_low(needs[2]).zip_low(needs[1].zip_low(needs[3]));
                top.copy_from_slice(&firsts.to_array()[..4]);
            } else if missing < HEIGHT {
                *top = each!(step in ..4 => self.traced(missing, first_turn + turn, step));
            }
        }
        self.needs = each!(step in ..4 => needs[step].to_array());
        self.right = each!(layer in ..4 => right[layer].to_array());
        Some(())
    }
}

/// Readies the cells of a seam. The vectors of `level` make the copies faster.
///
/// No lane leaves a strip in the first seam of a block, and none enters one in the last. Those
/// lanes work on whatever cells are there, and nothing reads their needs.
pub fn copy_ends<L>(level: Level, copies: &mut Copies, strip: &Strip<L>) {
    let Strip { rows, next, missing, first_turn, .. } = *strip;
    let width = rows[0].len();
    dispatch!(level, _ => for layer in 0..4 {
        if first_turn > 0 {
            each!(lane in ..8 => {
                let (row, len) = (4 * lane + layer, 4 * lane);
                copies[row][..len].copy_from_slice(&next[row][width - NARROWEST..width][NARROWEST - len..]);
            });
        }
        if missing < HEIGHT {
            each!(lane in ..8 => {
                let (row, len) = (4 * lane + layer, NARROWEST - 4 * lane);
                copies[row][4 * lane + margin(width)..][..len].copy_from_slice(&rows[row][..len]);
            });
        }
    });
}
