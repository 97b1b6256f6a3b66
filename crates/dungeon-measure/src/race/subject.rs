//! Which grid a race is on.

use dungeon_catalog::Shape;

#[derive(Clone)]
pub struct Subject {
    pub shape: Shape,
    /// The name of its pattern or input.
    pub source: String,
    /// `None` if it was read.
    pub seed: Option<u64>,
    /// It is grid `number`, from 1, of the `count` in its input. A generated grid is 1 of 1.
    pub number: usize,
    pub count: usize,
}

impl Subject {
    pub fn cells(&self) -> usize {
        self.shape.rows * self.shape.cols
    }

    /// What made it, unless it was read.
    pub fn pattern(&self) -> Option<&str> {
        self.seed.is_some().then_some(&self.source)
    }

    /// Such as `#3`, if its input has several grids.
    pub(super) fn number(&self) -> Option<String> {
        (self.count > 1).then(|| format!("#{}", self.number))
    }

    /// Such as `300x300 mixed` or `3x3 from levels.json #3`.
    pub fn title(&self) -> String {
        let from = if self.seed.is_some() { "" } else { "from " };
        let number = self.number().unwrap_or_default();
        format!("{} {from}{} {number}", self.shape, self.source).trim_end().into()
    }

    /// Whether it has the pattern and the proportions of `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        let (own, theirs) = (self.shape, other.shape);
        self.pattern() == other.pattern()
            && own.rows.saturating_mul(theirs.cols) == own.cols.saturating_mul(theirs.rows)
    }

    /// Whether it has the source of `other`, and is at least as tall and as wide.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let (own, theirs) = (self.shape, other.shape);
        self.source == other.source && own.rows >= theirs.rows && own.cols >= theirs.cols
    }
}
