#![expect(clippy::inline_always, reason = "a loop over rows can then match the source once")]

use std::{
    fmt,
    ops::{Index, Range},
    panic::RefUnwindSafe,
};

use crate::{GridError, check_shape};

/// A checked, non-empty rectangle of someone else's cells. Making one reads no cell and allocates
/// nothing.
///
/// It is indexed and printed as a [`Grid`](crate::Grid) is.
///
/// ```
/// use dungeon_core::GridView;
///
/// let view = GridView::new(2, 3, &[1, 2, 3, 4, 5, 6])?;
/// assert_eq!(view.part(0..2, 1..3).to_string(), "[[2,3],[5,6]]");
/// # Ok::<(), dungeon_core::GridError>(())
/// ```
#[derive(Clone, Copy)]
pub struct GridView<'a> {
    source: Source<'a>,
    /// Where in the source the first cell is.
    top: usize,
    left: usize,
    rows: usize,
    cols: usize,
    watcher: Option<Watcher<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Flat { cells: &'a [i32], stride: usize },
    Vecs(&'a [Vec<i32>]),
    Slices(&'a [&'a [i32]]),
}

/// Is told the rows and columns of each read, so that a strategy's work can be counted or drawn.
/// They are counted in the whole view, not in a part of it.
type Watcher<'a> = &'a (dyn Fn(Range<usize>, Range<usize>) + Sync + RefUnwindSafe);

impl<'a> GridView<'a> {
    /// Views `cells`, which hold one row after another.
    ///
    /// # Errors
    /// If there are not `rows * cols` cells, there are none, or the grid is too large.
    #[inline]
    pub fn new(rows: usize, cols: usize, cells: &'a [i32]) -> Result<Self, GridError> {
        if rows.checked_mul(cols) != Some(cells.len()) {
            return Err(GridError::Size { rows, cols, len: cells.len() });
        }
        check_shape(rows, cols)?;
        Ok(Self::of(Source::Flat { cells, stride: cols }, rows, cols))
    }

    /// Views the rows that start at each multiple of `stride`. The slice may end with the last
    /// row's last cell, or later.
    ///
    /// ```
    /// # use dungeon_core::GridView;
    /// let view = GridView::with_stride(2, 2, 3, &[1, 2, 0, 3, 4])?;
    /// assert_eq!(view.to_string(), "[[1,2],[3,4]]");
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0, `stride` is under `cols`, `cells` end too soon, or the grid is too large.
    #[inline]
    pub fn with_stride(
        rows: usize,
        cols: usize,
        stride: usize,
        cells: &'a [i32],
    ) -> Result<Self, GridError> {
        check_shape(rows, cols)?;
        if stride < cols || (rows - 1).saturating_mul(stride).saturating_add(cols) > cells.len() {
            return Err(GridError::Stride { rows, cols, stride, len: cells.len() });
        }
        Ok(Self::of(Source::Flat { cells, stride }, rows, cols))
    }

    /// Views nested vectors, top row first.
    ///
    /// ```
    /// # use dungeon_core::GridView;
    /// let rows = vec![vec![1, 2], vec![3, 4]];
    /// assert_eq!(GridView::from_vecs(&rows)?.row(1), [3, 4]);
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If there are no cells, the rows differ in length, or the grid is too large.
    #[inline]
    pub fn from_vecs(rows: &'a [Vec<i32>]) -> Result<Self, GridError> {
        Ok(Self::of(Source::Vecs(rows), rows.len(), width(rows)?))
    }

    /// Views a slice for each row, top row first.
    ///
    /// ```
    /// # use dungeon_core::GridView;
    /// let upside_down: Vec<&[i32]> = [1, 2, 3, 4].rchunks(2).collect();
    /// assert_eq!(GridView::from_slices(&upside_down)?.to_string(), "[[3,4],[1,2]]");
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`from_vecs`](Self::from_vecs).
    #[inline]
    pub fn from_slices(rows: &'a [&'a [i32]]) -> Result<Self, GridError> {
        Ok(Self::of(Source::Slices(rows), rows.len(), width(rows)?))
    }

    /// Views nested arrays, top row first.
    ///
    /// ```
    /// # use dungeon_core::GridView;
    /// let view = GridView::from_arrays(&[[1, 2, 3], [4, 5, 6]])?;
    /// assert_eq!(view, GridView::new(2, 3, &[1, 2, 3, 4, 5, 6])?);
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If there are no cells, or the grid is too large.
    #[inline]
    pub fn from_arrays<const N: usize>(rows: &'a [[i32; N]]) -> Result<Self, GridError> {
        Self::new(rows.len(), N, rows.as_flattened())
    }

    #[inline]
    pub(crate) fn of(source: Source<'a>, rows: usize, cols: usize) -> Self {
        Self { source, top: 0, left: 0, rows, cols, watcher: None }
    }

    /// A rectangle of this view.
    ///
    /// # Panics
    /// If it is empty, or reaches outside.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn part(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        assert!(
            !rows.is_empty() && !cols.is_empty() && rows.end <= self.rows && cols.end <= self.cols,
            "the part is empty, or reaches outside the view"
        );
        let (top, left) = (self.top + rows.start, self.left + cols.start);
        Self { top, left, rows: rows.len(), cols: cols.len(), ..self }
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

    /// One cell, or `None` if it is outside the view.
    #[inline]
    #[must_use]
    pub fn get(&self, row: usize, col: usize) -> Option<i32> {
        (row < self.rows && col < self.cols).then(|| self[(row, col)])
    }

    /// The cells of one row.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline(always)]
    #[must_use]
    pub fn row(&self, index: usize) -> &'a [i32] {
        let cells = self.peek(index);
        self.tell(index, 0..self.cols);
        cells
    }

    /// The rows, top first.
    #[inline]
    #[must_use]
    pub fn iter_rows(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'a [i32]> + ExactSizeIterator + use<'a> {
        let view = *self;
        (0..self.rows).map(move |index| view.row(index))
    }

    /// A row, unknown to the watcher.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn peek(&self, index: usize) -> &'a [i32] {
        let (cells, start) = self.locate(index);
        &cells[start..start + self.cols]
    }

    /// The slice that holds a row, and where in it the row starts.
    #[inline(always)]
    fn locate(&self, index: usize) -> (&'a [i32], usize) {
        assert!(index < self.rows, "row index out of range");
        let row = self.top + index;
        match self.source {
            Source::Flat { cells, stride } => (cells, row * stride + self.left),
            Source::Vecs(rows) => (&rows[row], self.left),
            Source::Slices(rows) => (rows[row], self.left),
        }
    }

    /// The cells, if they are a single row, or a single column in one piece. These too are unknown
    /// to the watcher.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn line(&self) -> Option<&'a [i32]> {
        match self.source {
            _ if self.rows == 1 => Some(self.peek(0)),
            Source::Flat { cells, stride: 1 } => Some(&cells[self.top..][..self.rows]),
            _ => None,
        }
    }

    /// The cells of the whole that this may be a part of.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn whole_len(&self) -> usize {
        match self.source {
            Source::Flat { cells, .. } => cells.len(),
            Source::Vecs(rows) => rows.len() * rows[0].len(),
            Source::Slices(rows) => rows.len().saturating_mul(rows[0].len()),
        }
    }

    /// Tells the watcher of every row at once, for a caller that reads them unwatched.
    #[doc(hidden)]
    #[inline]
    pub fn mark_read(&self) {
        if let Some(watcher) = self.watcher {
            watcher(self.top..self.top + self.rows, self.left..self.left + self.cols);
        }
    }

    /// The same view, which tells `watcher` what is read through it and through its parts.
    #[doc(hidden)]
    #[must_use]
    pub fn watched(self, watcher: Watcher<'a>) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    #[inline(always)]
    fn tell(&self, row: usize, cols: Range<usize>) {
        #[cold]
        fn tell(watcher: Watcher, row: usize, cols: Range<usize>) {
            watcher(row..row + 1, cols);
        }
        if let Some(watcher) = self.watcher {
            tell(watcher, self.top + row, self.left + cols.start..self.left + cols.end);
        }
    }
}

/// The length that all `rows` share, if they make a grid.
#[inline]
fn width(rows: &[impl AsRef<[i32]>]) -> Result<usize, GridError> {
    let lens = rows.iter().map(|row| row.as_ref().len());
    let expected = lens.clone().next().unwrap_or(0);
    match lens.enumerate().find(|&(_, len)| len != expected) {
        Some((row, len)) => Err(GridError::Ragged { row, len, expected }),
        None => check_shape(rows.len(), expected).map(|()| expected),
    }
}

impl<'a> TryFrom<&'a [Vec<i32>]> for GridView<'a> {
    type Error = GridError;

    fn try_from(rows: &'a [Vec<i32>]) -> Result<Self, GridError> {
        Self::from_vecs(rows)
    }
}

impl<'a> TryFrom<&'a Vec<Vec<i32>>> for GridView<'a> {
    type Error = GridError;

    fn try_from(rows: &'a Vec<Vec<i32>>) -> Result<Self, GridError> {
        Self::from_vecs(rows)
    }
}

impl<'a, const N: usize> TryFrom<&'a [[i32; N]]> for GridView<'a> {
    type Error = GridError;

    fn try_from(rows: &'a [[i32; N]]) -> Result<Self, GridError> {
        Self::from_arrays(rows)
    }
}

impl<'a, const M: usize, const N: usize> TryFrom<&'a [[i32; N]; M]> for GridView<'a> {
    type Error = GridError;

    fn try_from(rows: &'a [[i32; N]; M]) -> Result<Self, GridError> {
        Self::from_arrays(rows)
    }
}

impl PartialEq for GridView<'_> {
    /// Views are equal if they have the same shape and cells, however those are stored.
    fn eq(&self, other: &Self) -> bool {
        self.iter_rows().eq(other.iter_rows())
    }
}

impl Eq for GridView<'_> {}

impl Index<usize> for GridView<'_> {
    type Output = [i32];

    #[inline]
    fn index(&self, row: usize) -> &[i32] {
        self.row(row)
    }
}

impl Index<(usize, usize)> for GridView<'_> {
    type Output = i32;

    #[inline(always)]
    fn index(&self, (row, col): (usize, usize)) -> &i32 {
        assert!(col < self.cols, "column index out of bounds");
        let (cells, start) = self.locate(row);
        self.tell(row, col..col + 1);
        &cells[start + col]
    }
}

impl fmt::Display for GridView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "[[";
        for row in self.iter_rows() {
            for cell in row {
                f.write_str(before)?;
                write!(f, "{cell}")?;
                before = ",";
            }
            before = "],[";
        }
        f.write_str("]]")
    }
}

impl fmt::Debug for GridView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GridView({self})")
    }
}
