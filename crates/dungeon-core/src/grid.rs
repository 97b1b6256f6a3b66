use std::{fmt, ops::Index};

/// The most cells that a route may have: at 2^31 damage each, the answer still fits `Health`.
const LONGEST_ROUTE: u64 = u32::MAX as u64;

/// Why some cells do not make a [`Grid`]. Fields count rows from 0, and messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are no rows, or the first row is empty.
    #[error("the grid has no cells")]
    Empty,
    /// A row differs in length from the first.
    #[error("row {} has {len} cell{}, row 1 has {expected}", row + 1, if *len == 1 { "" } else { "s" })]
    Ragged {
        /// The index of the row.
        row: usize,
        /// Its length.
        len: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// The cells do not fill the shape exactly.
    #[error("a {rows}x{cols} grid takes {} cells, not {len}", *rows as u128 * *cols as u128)]
    Size {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
        /// The cells given.
        len: usize,
    },
    /// The grid cannot be allocated, or its routes have 2^32 cells or more.
    #[error("a {rows}x{cols} grid is too large to hold")]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
}

/// A non-empty rectangle of cells, validated once so that solving cannot fail.
///
/// Index it as `grid[(row, col)]` or `grid[row][col]`. It prints as a nested list that is valid
/// in Rust, Python and JSON.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// The distance between rows in `cells`. Any padding is zeros.
    stride: usize,
    cells: Vec<i32>,
    /// Noted here, since a pass over the cells at every solve would halve the speed.
    fits_i32: bool,
}

impl Grid {
    /// Takes `cells` row by row, and keeps their buffer.
    ///
    /// # Errors
    /// If there are not `rows * cols` cells, there are none, or the grid is too large.
    pub fn new(rows: usize, cols: usize, mut cells: Vec<i32>) -> Result<Self, GridError> {
        let len = cells.len();
        if rows.checked_mul(cols) != Some(len) {
            return Err(GridError::Size { rows, cols, len });
        }
        Self::check_shape(rows, cols)?;
        let fits_i32 = fits_i32(&cells, rows + cols - 1);
        let stride = stride(rows, cols);
        if stride > cols {
            cells
                .try_reserve_exact(rows * stride - len)
                .map_err(|_| GridError::TooLarge { rows, cols })?;
            cells.resize(rows * stride, 0);
            for row in (0..rows).rev() {
                cells.copy_within(row * cols..(row + 1) * cols, row * stride);
                cells[row * stride + cols..(row + 1) * stride].fill(0);
            }
        }
        Ok(Self { rows, cols, stride, cells, fits_i32 })
    }

    /// Copies `rows`, top row first.
    ///
    /// # Errors
    /// If there are no cells, the rows differ in length, or the copy cannot be allocated.
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<[i32]>>) -> Result<Self, GridError> {
        let mut rows = rows.into_iter().peekable();
        let cols = rows.peek().map_or(0, |first| first.as_ref().len());
        let mut cells = Vec::new();
        // Only a hint: if it fails, the rows may yet turn out to be ragged rather than too many.
        let _ = cells.try_reserve_exact(cols.saturating_mul(rows.size_hint().0));
        let mut count = 0;
        for row in rows {
            let row = row.as_ref();
            if row.len() != cols {
                return Err(GridError::Ragged { row: count, len: row.len(), expected: cols });
            }
            count += 1;
            cells.try_reserve(cols).map_err(|_| GridError::TooLarge { rows: count, cols })?;
            cells.extend_from_slice(row);
        }
        Self::new(count, cols, cells)
    }

    /// Refuses a shape with no cells, or with routes too long for `Health`.
    #[doc(hidden)]
    pub fn check_shape(rows: usize, cols: usize) -> Result<(), GridError> {
        if rows == 0 || cols == 0 {
            return Err(GridError::Empty);
        }
        if (rows as u64 - 1).saturating_add(cols as u64) > LONGEST_ROUTE {
            return Err(GridError::TooLarge { rows, cols });
        }
        Ok(())
    }

    /// The number of rows, at least 1.
    #[inline]
    #[must_use]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns, at least 1.
    #[inline]
    #[must_use]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cells of one row.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    #[must_use]
    pub fn row(&self, index: usize) -> &[i32] {
        assert!(index < self.rows, "row index out of range");
        &self.cells[index * self.stride..][..self.cols]
    }

    /// The rows, top first.
    #[must_use]
    pub fn iter_rows(&self) -> impl DoubleEndedIterator<Item = &[i32]> + ExactSizeIterator {
        self.cells.chunks_exact(self.stride).map(|row| &row[..self.cols])
    }

    /// The distance between rows in [`padded_cells`](Self::padded_cells).
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Every row, each followed by zeros up to the stride.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn padded_cells(&self) -> &[i32] {
        &self.cells
    }

    /// Whether every need is certain to fit an `i32`.
    #[doc(hidden)]
    #[must_use]
    pub fn fits_i32(&self) -> bool {
        self.fits_i32
    }
}

/// No need is more than 1 plus the worst cell's damage at each of a route's `len` cells.
fn fits_i32(cells: &[i32], len: usize) -> bool {
    let lowest = i32::try_from(len).map_or(0, |len| -((i32::MAX - 1) / len));
    // Counting has no early exit, so it is vectorised.
    let too_low = |chunk: &[i32]| chunk.iter().map(|&cell| u32::from(cell < lowest)).sum::<u32>();
    cells.chunks(1 << 16).all(|chunk| too_low(chunk) == 0)
}

/// Rows that are nearly a multiple of 4 KiB apart share a set in the L1 cache, which halves the
/// speed of a sweep over sixteen at once. Such rows are moved five cache lines off the multiple.
fn stride(rows: usize, cols: usize) -> usize {
    const PAGE: usize = 1024;
    let nearest = (cols + PAGE / 2) / PAGE * PAGE;
    if rows > 8 && nearest > 0 && cols.abs_diff(nearest) < 16 { nearest + 80 } else { cols }
}

impl TryFrom<Vec<Vec<i32>>> for Grid {
    type Error = GridError;

    /// Frees each row as soon as it is copied, so the grid is never held twice.
    fn try_from(rows: Vec<Vec<i32>>) -> Result<Self, GridError> {
        let count = rows.len();
        let cols = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().position(|row| row.len() != cols) {
            return Err(GridError::Ragged { row, len: rows[row].len(), expected: cols });
        }
        // The first row becomes the buffer and grows by an eighth of the grid at a time.
        let mut rows = rows.into_iter();
        let mut cells = rows.next().unwrap_or_default();
        while rows.len() > 0 {
            let batch = rows.len().min(count.div_ceil(8));
            cells
                .try_reserve_exact(batch * cols)
                .map_err(|_| GridError::TooLarge { rows: count, cols })?;
            rows.by_ref().take(batch).for_each(|row| cells.extend(row));
        }
        Self::new(count, cols, cells)
    }
}

impl Index<usize> for Grid {
    type Output = [i32];

    #[inline]
    fn index(&self, row: usize) -> &[i32] {
        self.row(row)
    }
}

impl Index<(usize, usize)> for Grid {
    type Output = i32;

    #[inline]
    fn index(&self, (row, col): (usize, usize)) -> &i32 {
        &self.row(row)[col]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.iter_rows().enumerate() {
            write!(f, "{}{}", if index == 0 { "[[" } else { "],[" }, row[0])?;
            row[1..].iter().try_for_each(|cell| write!(f, ",{cell}"))?;
        }
        f.write_str("]]")
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
