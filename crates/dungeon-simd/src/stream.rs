use dungeon_core::{Bytes, GridError, GridView, Health, WALL, check_shape, exit_row};

use crate::{
    prefetch::CACHED,
    scalar,
    slab::{TALL, WIDE, pieces},
    sweep::{self, Sweep},
};

/// [`Simd`](crate::Simd) for a grid that is never held whole: push bands of its rows, bottom first.
///
/// It keeps 8 bytes a column. Bands may differ in height; multiples of 32 rows are the fastest.
///
/// ```
/// use dungeon_simd::{BandStream, GridView};
///
/// let mut stream = BandStream::new();
/// stream.push(GridView::new(2, 3, &[-5, -10, 1, 10, 30, -5])?)?;
/// stream.push(GridView::new(1, 3, &[-2, -3, 3])?)?;
/// assert_eq!(stream.min_health()?, 7);
/// # Ok::<(), dungeon_simd::GridError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BandStream {
    /// Those of the top row so far.
    needs: Vec<Health>,
    rows: usize,
}

impl BandStream {
    /// A stream with no rows yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts `band`, whose own rows are top first, on top of the rows so far.
    ///
    /// # Errors
    /// If it differs in width from the first band, or routes would reach 2^32 cells. Errors count
    /// rows from the bottom, and leave the stream as it was.
    pub fn push(&mut self, band: GridView<'_>) -> Result<(), GridError> {
        let (row, len, expected) = (self.rows, band.cols(), self.needs.len());
        if row > 0 && len != expected {
            return Err(GridError::Ragged { row, len, expected });
        }
        check_shape(row.saturating_add(band.rows()), len)?;
        if row == 0 {
            self.needs = exit_row(len);
        }
        self.rows += band.rows();
        if let [below] = &mut self.needs[..]
            && let Some(need) = scalar::line(band, *below)
        {
            *below = need;
            return Ok(());
        }
        for rows in pieces(band.rows(), TALL) {
            let right = &mut vec![WALL; if len > WIDE { rows.len() } else { 0 }];
            for cols in pieces(len, WIDE) {
                let slab = band.part(rows.clone(), cols.clone());
                Sweep::best().block(slab, &mut self.needs[cols], right);
            }
        }
        Ok(())
    }

    /// The answer for the rows so far.
    ///
    /// # Errors
    /// If there are none.
    pub fn min_health(&self) -> Result<Health, GridError> {
        self.needs.first().copied().ok_or(GridError::Empty)
    }

    /// A bound on the bytes that a stream of this width takes.
    #[doc(hidden)]
    #[must_use]
    pub fn memory(cols: usize) -> Bytes {
        let beyond_a_slab = Bytes::NEED * cols.saturating_sub(WIDE);
        sweep::memory(TALL, cols.min(WIDE)) + beyond_a_slab
    }
}

/// The answer, if `rows` make a tall grid. The lengths of the rows are checked a band at a time, so
/// that the sweep finds the vectors' headers still in cache.
pub fn min_health_of_rows(rows: &[Vec<i32>]) -> Option<Health> {
    let cols = rows.first().map(Vec::len).filter(|cols| (1..TALL).contains(cols))?;
    // A smaller band would not be prefetched.
    let height = (CACHED / cols + 1).next_multiple_of(TALL);
    if rows.len() <= height {
        return None;
    }
    let mut stream = BandStream::new();
    for band in rows.rchunks(height) {
        stream.push(GridView::from_vecs(band).ok()?).ok()?;
    }
    stream.min_health().ok()
}
