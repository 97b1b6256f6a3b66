//! Where the kernel loads a strip's cells from.
//!
//! The turns at each end of a strip reach past its rows. In one flat buffer they load whatever lies
//! there, and a mask discards it. Where nothing does, the ends of the rows are copied to a *stage*.

use std::ops::Range;

use dungeon_core::GridView;

use crate::{
    front::Quads,
    skew::{HEIGHT, each_row, overhang, turns},
};

/// The turns in which rows enter the block. They take at most one more to leave it.
const ENTRY: usize = overhang(HEIGHT - 1).div_ceil(4);

/// The most cells of a row that the turns at one end load.
const END: usize = 4 * ENTRY;

/// No narrower block is swept in strips.
pub const NARROWEST: usize = 16;

/// Takes the strip that ends at the row `end`, bottom first. Past the top, it repeats the top row.
pub fn rows_above<'a>(block: GridView<'a>, end: usize, rows: &mut [&'a [i32]; HEIGHT]) {
    let index = |row: usize| end.saturating_sub(1 + row);
    let cols = block.cols();
    *rows = match block.buffer() {
        Some((cells, first, stride)) => {
            each_row!(|row| &cells[first + index(row) * stride..][..cols])
        }
        None => each_row!(|row| block.peek(index(row))),
    };
}

/// The cells of one strip.
pub struct Cells<'a> {
    rows: &'a [&'a [i32]; HEIGHT],
    /// If one buffer holds all that the turns load: that buffer from where the first turn of the
    /// top row would start with no overhang, the distance between rows, and the top row.
    flat: Option<(&'a [i32], usize, usize)>,
    width: usize,
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn new(strip: GridView<'a>, rows: &'a [&'a [i32]; HEIGHT]) -> Self {
        let (width, top) = (strip.cols(), strip.rows() - 1);
        let flat = strip.buffer().and_then(|(cells, first, stride)| {
            let cells = &cells[(first + width).checked_sub(4 * turns(width))?..];
            // The right needs no check: each row's overhang ends within the rows below it.
            Some((cells, stride, top))
        });
        Self { rows, flat, width }
    }

    /// The turns that enter the block, those that load only its cells, and those that leave it.
    #[inline(always)]
    pub fn turns(&self) -> [Range<usize>; 3] {
        let all = turns(self.width);
        let (start, end) = (all - (self.width / 4).max(ENTRY), all - ENTRY);
        [end..all, start..end, 0..start]
    }

    #[inline(always)]
    pub fn middle(&self, turns: usize) -> Quads<'a> {
        let width = self.width;
        each_row!(
            |row| &self.rows[row][..width][width % 4..][overhang(row)..].as_chunks().0[..turns]
        )
    }

    /// The cells for the first or the last of [`turns`](Self::turns).
    #[inline(always)]
    pub fn end<'s>(&'s self, end: Range<usize>, stage: &'s mut Stage) -> Quads<'s> {
        let quads = |cells: &'s [i32]| &cells.as_chunks().0[..end.len()];
        if let Some((cells, stride, top)) = self.flat {
            let start = |row: usize| top.saturating_sub(row) * stride + overhang(row.min(top));
            return each_row!(|row| quads(&cells[4 * end.start + start(row)..]));
        }
        if end.start > 0 {
            let len = self.width.min(END);
            stage.fill(self.rows, self.width - len, END - len);
        } else {
            stage.fill(self.rows, 0, 4 * turns(self.width) - self.width);
        }
        each_row!(|row| quads(&stage.0[row][END..]))
    }
}

/// For each row, the quads of one end from `END` on, and room on both sides for the rest of the copy.
pub struct Stage([[i32; 3 * END + 4]; HEIGHT]);

impl Stage {
    pub fn new() -> Self {
        Self([[0; _]; _])
    }

    /// Copies up to [`END`] cells of each row from the column `from`, to `shift` cells into the
    /// first quad, less the row's overhang.
    #[inline(always)]
    fn fill(&mut self, rows: &[&[i32]; HEIGHT], from: usize, shift: usize) {
        let (len, shift) = (rows[0].len().clamp(NARROWEST, END), shift.min(END + 4));
        // Two copies of a fixed length, which may overlap, are a few vector moves.
        each_row!(|row| {
            let (cells, staged) =
                (&rows[row][from..][..len], &mut self.0[row][END + shift - overhang(row)..]);
            for at in [0, len - NARROWEST] {
                staged[at..][..NARROWEST].copy_from_slice(&cells[at..][..NARROWEST]);
            }
        });
    }
}
