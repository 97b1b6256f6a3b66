//! What a race found, and what follows from it.

use dungeon_catalog::Label;
use dungeon_core::Health;
use itertools::{Itertools, chain};

use super::{
    figures::{Dropout, Figures},
    subject::Subject,
};
use crate::ratio::{Ratio, Verdict};

/// The contenders on one grid and one pool. Every race of a comparison has the same rows.
pub struct Race {
    pub subject: Subject,
    pub threads: usize,
    /// Whether any contender may use them. If none does, no caption names them.
    pub(super) uses_threads: bool,
    /// The right one.
    pub answer: Health,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub label: Label,
    pub(super) reference: Option<Label>,
    pub finds_route: bool,
    pub result: Result<Figures, Dropout>,
}

impl Row {
    pub fn figures(&self) -> Option<&Figures> {
        self.result.as_ref().ok()
    }

    /// Its figures, if they include its memory.
    pub fn weighed(&self) -> Option<&Figures> {
        self.figures().filter(|figures| figures.memory.is_some())
    }

    /// `None` unless both were timed.
    pub fn speed_over(&self, other: &Self) -> Option<Ratio> {
        Some(self.figures()?.times.speed_over(&other.figures()?.times))
    }
}

impl Race {
    /// The row that this one's speed is relative to, which may be itself.
    pub fn reference<'a>(&'a self, row: &'a Row) -> &'a Row {
        let is_reference = |other: &&Row| match &row.reference {
            Some(label) => other.label == *label,
            None => other.result.is_ok(),
        };
        self.rows.iter().find(is_reference).unwrap_or(row)
    }

    /// A row's speed over its reference's.
    pub fn speed(&self, row: &Row) -> Option<Ratio> {
        row.speed_over(self.reference(row))
    }

    pub fn has_figures(&self) -> bool {
        self.rows.iter().any(|row| row.figures().is_some())
    }

    /// If so, a reference may still find only the answer.
    pub fn is_for_route(&self) -> bool {
        self.rows.iter().any(|row| row.finds_route)
    }

    /// What a row is ranked by, if it did the race's whole task and its memory is known.
    fn standing<'a>(&self, row: &'a Row) -> Option<&'a Figures> {
        if row.finds_route == self.is_for_route() { row.weighed() } else { None }
    }

    /// Whether no other row was shown to be faster on as little memory, or as fast on less.
    pub fn is_unbeaten(&self, row: &Row) -> bool {
        let Some(own) = self.standing(row) else { return false };
        let rivals = self.rows.iter().filter_map(|row| self.standing(row)).collect_vec();
        !rivals.iter().any(|other| {
            match other.times.speed_over(&own.times).verdict_among(rivals.len()) {
                Verdict::Faster => !other.outweighs(own, 1.0),
                Verdict::Same => own.outweighs(other, 1.0),
                _ => false,
            }
        })
    }

    /// Whether the two differ only in the size of their grids.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.threads == other.threads && self.subject.is_like(&other.subject)
    }

    /// The timed rows, with the settings of one strategy together.
    pub fn strategies(&self) -> Vec<Vec<&Row>> {
        let timed = self.rows.iter().filter(|row| row.result.is_ok());
        groups(timed, |own, other| {
            own.label.name == other.label.name
                && own.label.config.is_empty() == other.label.config.is_empty()
        })
    }

    /// The rows of each strategy that was timed at several settings.
    pub fn at_several_settings(&self) -> impl Iterator<Item = Vec<&Row>> {
        self.strategies().into_iter().filter(|rows| rows.len() > 1)
    }

    /// Those of some `rows` that none of the others was shown to be faster than.
    pub fn fastest<'a>(rows: &[&'a Row]) -> Vec<&'a Row> {
        let is_slower = |own: &Row| {
            let mut leads = rows.iter().filter_map(|other| other.speed_over(own));
            leads.any(|lead| lead.verdict_among(rows.len()) == Verdict::Faster)
        };
        rows.iter().copied().filter(|row| !is_slower(row)).collect()
    }

    /// Such as `2 threads`.
    fn pool(&self) -> Option<String> {
        let plural = if self.threads == 1 { "" } else { "s" };
        self.uses_threads.then(|| format!("{} thread{plural}", self.threads))
    }

    /// Such as `2000x2000 mixed, 2 threads`.
    pub fn title(&self) -> String {
        chain([self.subject.title()], self.pool()).join(", ")
    }
}

/// The `items` that are alike together, in the order in which they first come.
pub fn groups<'a, T>(
    items: impl IntoIterator<Item = &'a T>,
    are_alike: fn(&T, &T) -> bool,
) -> Vec<Vec<&'a T>> {
    let mut groups: Vec<Vec<_>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| are_alike(group[0], item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// What all the races have in common, and for each what sets it apart.
pub fn captions(races: &[&Race]) -> (String, Vec<String>) {
    let traits: [fn(&Race) -> Option<String>; 4] = [
        |race| Some(race.subject.shape.to_string()),
        |race| Some(race.subject.source.clone()),
        |race| race.subject.number(),
        Race::pool,
    ];
    let (common, own): (Vec<_>, Vec<_>) =
        traits.into_iter().partition(|of| races.iter().map(|race| of(race)).all_equal());
    let shared = common.iter().filter_map(|of| of(races[0])).join(", ");
    (shared, races.iter().map(|race| own.iter().filter_map(|of| of(race)).join(", ")).collect())
}
