use std::{
    borrow::Borrow,
    fmt, mem,
    ops::{Index, IndexMut},
};

use crate::{Bytes, GridError, GridView, check_shape, view::Source};

/// A non-empty rectangle of cells, validated once so that solving cannot fail. It owns them; a
/// [`GridView`] borrows yours.
///
/// Index it as `grid[(row, col)]` or `grid[row][col]`. It prints as a nested list that is valid
/// in Rust, Python and JSON.
///
/// ```
/// use dungeon_core::Grid;
///
/// let mut grid = Grid::from_rows([[-2, -3, 3], [-5, -10, 1]])?;
/// grid[(1, 1)] = 0;
/// assert_eq!((grid.rows(), grid.cols(), grid[0][2]), (2, 3, 3));
/// assert_eq!(grid.to_string(), "[[-2,-3,3],[-5,0,1]]");
/// # Ok::<(), dungeon_core::GridError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(try_from = "Vec<Vec<i32>>"))]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// The distance between rows in `cells`. Any padding is zeros.
    stride: usize,
    cells: Vec<i32>,
}

impl Grid {
    /// Takes `cells` row by row, and keeps their buffer.
    ///
    /// ```
    /// # use dungeon_core::Grid;
    /// let grid = Grid::new(2, 2, vec![1, 2, 3, 4])?;
    /// assert_eq!(grid.row(1), [3, 4]);
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If there are not `rows * cols` cells, there are none, or the grid is too large.
    pub fn new(rows: usize, cols: usize, mut cells: Vec<i32>) -> Result<Self, GridError> {
        GridView::new(rows, cols, &cells)?;
        let stride = stride(rows, cols);
        if stride > cols {
            cells
                .try_reserve_exact(rows * (stride - cols))
                .map_err(|_| GridError::TooLarge { rows, cols })?;
            cells.resize(rows * stride, 0);
            for row in (0..rows).rev() {
                cells.copy_within(row * cols..(row + 1) * cols, row * stride);
                cells[row * stride + cols..(row + 1) * stride].fill(0);
            }
        }
        Ok(Self { rows, cols, stride, cells })
    }

    /// Copies `rows`, top row first.
    ///
    /// ```
    /// # use dungeon_core::Grid;
    /// assert_eq!(Grid::from_rows([[1, 2], [3, 4]])?.cols(), 2);
    /// let ragged = Grid::from_rows([vec![1, 2], vec![3]]).unwrap_err();
    /// assert_eq!(ragged.to_string(), "row 2 has 1 cell, row 1 has 2");
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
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

    /// Asks `cell(row, col)` for every cell, row after row.
    ///
    /// ```
    /// # use dungeon_core::Grid;
    /// let grid = Grid::from_fn(2, 2, |row, col| if row == col { -1 } else { 0 })?;
    /// assert_eq!(grid.to_string(), "[[-1,0],[0,-1]]");
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0, or the grid cannot be allocated.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut cell: impl FnMut(usize, usize) -> i32,
    ) -> Result<Self, GridError> {
        check_shape(rows, cols)?;
        let mut cells = Vec::new();
        cells
            .try_reserve_exact(rows.saturating_mul(stride(rows, cols)))
            .map_err(|_| GridError::TooLarge { rows, cols })?;
        for row in 0..rows {
            cells.extend((0..cols).map(|col| cell(row, col)));
        }
        Self::new(rows, cols, cells)
    }

    /// All of it, as a view.
    #[inline]
    #[must_use]
    pub fn view(&self) -> GridView<'_> {
        GridView::of(Source::Flat { cells: &self.cells, stride: self.stride }, self.rows, self.cols)
    }

    /// Gives back the buffer that [`new`](Self::new) takes: the cells, row after row.
    ///
    /// ```
    /// # use dungeon_core::Grid;
    /// assert_eq!(Grid::from_rows([[1, 2], [3, 4]])?.into_cells(), [1, 2, 3, 4]);
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    #[must_use]
    pub fn into_cells(self) -> Vec<i32> {
        let Self { rows, cols, stride, mut cells } = self;
        if stride > cols {
            for row in 1..rows {
                cells.copy_within(row * stride..row * stride + cols, row * cols);
            }
            cells.truncate(rows * cols);
        }
        cells
    }

    /// The bytes that the cells of a grid of this shape take.
    #[doc(hidden)]
    #[must_use]
    pub fn memory((rows, cols): (usize, usize)) -> u64 {
        (Bytes::of::<i32>() * rows * stride(rows, cols)).0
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

    /// The rows and columns.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// One cell, or `None` if it is outside the grid.
    ///
    /// ```
    /// # use dungeon_core::Grid;
    /// let grid = Grid::from_rows([[1, 2], [3, 4]])?;
    /// assert_eq!((grid.get(1, 0), grid.get(0, 2)), (Some(3), None));
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn get(&self, row: usize, col: usize) -> Option<i32> {
        self.view().get(row, col)
    }

    /// The cells of one row.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    #[must_use]
    pub fn row(&self, index: usize) -> &[i32] {
        self.view().row(index)
    }

    /// The rows, top first.
    #[must_use]
    pub fn iter_rows(&self) -> impl DoubleEndedIterator<Item = &[i32]> + ExactSizeIterator {
        self.cells.chunks_exact(self.stride).map(|row| &row[..self.cols])
    }
}

/// Rows that are nearly a multiple of 4 KiB apart share a set in the L1 cache, which costs a sweep
/// over 32 at once a third of its speed. Such rows are moved five cache lines off the multiple.
fn stride(rows: usize, cols: usize) -> usize {
    const PAGE: usize = 1024;
    let nearest = cols.saturating_add(PAGE / 2) / PAGE * PAGE;
    if rows > 8 && nearest > 0 && cols.abs_diff(nearest) < 16 { nearest + 80 } else { cols }
}

impl From<GridView<'_>> for Grid {
    /// Copies the cells.
    fn from(view: GridView<'_>) -> Self {
        Self::from_rows(view.iter_rows()).expect("there is memory for a copy")
    }
}

impl<'a, G: Borrow<Grid>> From<&'a G> for GridView<'a> {
    /// Borrows the cells, as [`Grid::view`] does.
    #[inline]
    fn from(grid: &'a G) -> Self {
        grid.borrow().view()
    }
}

impl TryFrom<Vec<Vec<i32>>> for Grid {
    type Error = GridError;

    /// Frees each row as soon as it is copied, so the grid is never held twice.
    fn try_from(mut rows: Vec<Vec<i32>>) -> Result<Self, GridError> {
        let (count, cols) = GridView::from_vecs(&rows)?.shape();
        // The first row becomes the buffer and grows by an eighth of the grid at a time.
        let mut cells = mem::take(&mut rows[0]);
        for batch in rows[1..].chunks_mut(count.div_ceil(8)) {
            cells
                .try_reserve_exact(batch.len() * cols)
                .map_err(|_| GridError::TooLarge { rows: count, cols })?;
            for row in batch {
                cells.extend(mem::take(row));
            }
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

impl IndexMut<usize> for Grid {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [i32] {
        assert!(row < self.rows, "row index out of range");
        &mut self.cells[row * self.stride..][..self.cols]
    }
}

impl IndexMut<(usize, usize)> for Grid {
    #[inline]
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut i32 {
        &mut self[row][col]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.view().fmt(f)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
