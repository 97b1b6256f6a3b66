//! The first screen of the report: a row for each contender on the largest grid, and a conclusion.

use std::{collections::HashSet, path::Path};

use dungeon_measure::race::{self, Dropout, FEWEST_SIZES, Race, Row};
use dungeon_runner::Build;

use super::{
    document::{Block, escape_html},
    printer::MOST_RACES,
    tables,
    words::{self, list},
};

/// Text in a cell of growth, and what it means. Only the terms in use are explained.
const TERMS: [(&str, &str); 9] = [
    ("n^", "n^2.0 means that a grid of twice the side takes four times as much, and n^1.0 twice"),
    ("exponential", "Exponential means that each further row and column multiplies the time"),
    ("O(mn)", "O(mn) grows with the cells of a grid of m rows and n columns, as a table does"),
    ("O(n)", "O(n) grows with the n columns, as one row of a table does"),
    ("O(m)", "O(m) grows with the m rows, as one column of a table does"),
    ("O(m + n)", "O(m + n) grows with the rows plus the columns, as a recursion's stack does"),
    ("O(min", "O(min(m, n)) grows with the shorter side"),
    ("O(1)", "O(1) does not grow with the grid"),
    ("fixed", "Fixed memory is set aside for the largest grid, whatever grid is given"),
];

/// A title, and what the cells below it hold.
type Heading = (&'static str, &'static str);

/// A column that tells how a figure grows.
type Growth = (Heading, fn(&Row) -> String);

pub struct Overview<'a> {
    races: &'a [Race],
    /// The race on the largest grid on which anything was timed.
    largest: &'a Race,
    /// The races that differ from it only in size, smallest first.
    series: Vec<&'a Race>,
    growth: Vec<Growth>,
}

impl<'a> Overview<'a> {
    pub fn of(races: &'a [Race]) -> Self {
        let rank = |&place: &usize| {
            let race = &races[place];
            (race.has_figures(), race.subject.cells(), race.threads)
        };
        let largest = (0..races.len()).max_by_key(rank).expect("a report has a race");
        let places = race::series(races).into_iter().find(|places| places.contains(&largest));
        let series: Vec<_> = places.into_iter().flatten().map(|place| &races[place]).collect();
        let mut growth = Vec::<Growth>::new();
        if races.len() <= MOST_RACES {
            if series.len() >= FEWEST_SIZES {
                growth.push((("time grows", "with the side n"), words::time_growth));
            }
            growth.push((("memory grows", "with the grid"), words::memory_growth));
        }
        Self { races, largest: &races[largest], series, growth }
    }

    /// Of the `verdicts`, those that the table already gives are left out.
    pub fn html(&self, mut verdicts: Vec<String>) -> String {
        for index in 0..self.largest.rows.len() {
            if let Some((race, dropout)) = self.trouble(index) {
                let sentence = words::dropout(race, &race.rows[index], dropout);
                verdicts.retain(|verdict| *verdict != sentence);
            }
        }
        let goal = if self.largest.is_for_route() { "best route" } else { "least starting health" };
        let is_a_choice = self.races.len() > 1 && self.largest.has_figures();
        let grid = if is_a_choice { "the largest grid that was timed" } else { "this grid" };
        let conclusion = Block::Sentences([self.conclusion(), verdicts].concat()).html();
        let mut terms = self.terms();
        if conclusion.contains(").") {
            terms.push("The range in brackets is where the true ratio probably lies".into());
        }
        format!(
            "<p>The task is to find the {goal}. The table is for {grid}: {}.</p>\n{}\n\
             <div class=\"conclusion\">{conclusion}</div>\n<div class=\"terms\">{}</div>",
            escape_html(&self.largest.title()),
            self.table(),
            Block::Sentences(terms).html(),
        )
    }

    /// Why a contender has no place in the ranking: it failed on any grid, or skipped the largest.
    fn trouble(&self, index: usize) -> Option<(&'a Race, &'a Dropout)> {
        let dropout = |race: &'a Race| Some((race, race.rows[index].result.as_ref().err()?));
        let failure = self.races.iter().filter_map(dropout).find(|(_, why)| !why.is_skip());
        if failure.is_some() || self.largest.rows[index].result.is_ok() {
            return failure;
        }
        self.series.iter().copied().find_map(dropout)
    }

    /// The indices of the rows: the fastest first, then those that were skipped, then the failures.
    fn ranking(&self) -> Vec<usize> {
        let rank = |&index: &usize| {
            let has_failed = self.trouble(index).map(|(_, dropout)| !dropout.is_skip());
            let figures = self.largest.rows[index].figures();
            (has_failed, figures.map(|figures| figures.times.median().to_bits()))
        };
        let mut indices: Vec<_> = (0..self.largest.rows.len()).collect();
        indices.sort_by_key(rank);
        indices
    }

    fn table(&self) -> String {
        let figures =
            [("contender", ""), ("time", "of a typical call"), ("memory", "beyond the grid")];
        let headings = figures.iter().chain(self.growth.iter().map(|(heading, _)| heading));
        let header: Vec<_> = headings
            .map(|(title, hint)| format!("<th>{title}<small>{hint}</small></th>"))
            .collect();
        let rows: Vec<_> = self.ranking().into_iter().map(|index| self.row(index)).collect();
        format!("<table class=\"overview\"><tr>{}</tr>\n{}</table>", header.concat(), rows.concat())
    }

    fn row(&self, index: usize) -> String {
        let row = &self.largest.rows[index];
        let cell = |text: String| format!("<td>{}</td>", escape_html(&text));
        let mut cells = vec![cell(row.label.to_string())];
        let mut growth: Vec<_> = self.growth.iter().map(|(_, growth)| cell(growth(row))).collect();
        if let Some((race, dropout)) = self.trouble(index) {
            if !dropout.is_skip() || !words::ever_ran(&self.series, index) {
                growth.clear();
            }
            let (word, cause) = (dropout.word(), words::cause(&race.rows[index], dropout));
            let text = match dropout {
                Dropout::Refused { .. } => cause,
                Dropout::FailedCheck(_) => format!("{word}: it {cause}"),
                _ => format!("{word} on {}: it {cause}", race.subject.title()),
            };
            let span = 2 + self.growth.len() - growth.len();
            cells.push(format!(
                "<td colspan=\"{span}\" data-is=\"{word}\">{}</td>",
                escape_html(&text)
            ));
        } else if let Some(figures) = row.figures() {
            cells.extend([tables::time(figures), tables::memory(figures)].map(cell));
        }
        format!("<tr>{}{}</tr>\n", cells.concat(), growth.concat())
    }

    fn conclusion(&self) -> Vec<String> {
        let race = self.largest;
        let sound = self.ranking().into_iter().filter(|&index| self.trouble(index).is_none());
        let mut rows: Vec<_> = sound.map(|index| &race.rows[index]).collect();
        rows.retain(|row| row.finds_route == race.is_for_route());
        let [first, .., last] = rows[..] else {
            return vec!["Fewer than two contenders finished, so there is nothing to rank".into()];
        };
        let fastest = Race::fastest(&rows);
        let mut sentences = vec![match fastest[..] {
            [only] => format!("{} is the fastest", only.label),
            _ => format!("{} are too close to say which is the fastest", names(&fastest)),
        }];
        // Of only two contenders, the race's own conclusion gives the gap.
        if race.rows.len() > 2
            && fastest.len() < rows.len()
            && let Some(speed) = last.speed_over(first)
        {
            sentences.push(words::duel(&last.label, &first.label, speed));
        }
        sentences.extend(words::conclusions(race));
        sentences.extend(least_memory(&rows));
        let files =
            rows.iter().map(|row| Path::new(&row.label.name)).filter(|path| Build::takes(path));
        if files.map(Path::extension).collect::<HashSet<_>>().len() > 1 {
            sentences.push(
                "Across languages, growth says more about an algorithm than time does".into(),
            );
        }
        sentences
    }

    /// What the growth in the table means, and why any is unclear.
    fn terms(&self) -> Vec<String> {
        let cells = |row| self.growth.iter().map(move |(_, growth)| growth(row));
        let shown: String = self.largest.rows.iter().flat_map(cells).collect();
        let used = TERMS.iter().filter(|(term, _)| shown.contains(term));
        let mut sentences: Vec<_> = used.map(|&(_, meaning)| meaning.into()).collect();
        if let Some(pattern) = self.largest.subject.pattern() {
            sentences.push(format!("“{pattern}” names the kind of generated cells"));
        }
        if !self.growth.is_empty() {
            sentences.extend(words::doubts(&self.series));
        }
        sentences
    }
}

/// Who takes the least memory, if that is known for any of the `rows`.
fn least_memory(rows: &[&Row]) -> Option<String> {
    let weighed: Vec<_> =
        rows.iter().filter_map(|&row| Some((row, row.figures()?.bytes()?))).collect();
    let least = weighed.iter().min_by_key(|&&(_, bytes)| bytes)?.0.figures()?;
    let mut leanest: Vec<_> = weighed.iter().map(|&(row, _)| row).collect();
    leanest.retain(|row| row.figures().is_some_and(|figures| !figures.outweighs(least, 1.0)));
    let verb = if leanest.len() == 1 { "takes" } else { "tie for" };
    let proviso = if weighed.len() < rows.len() { " of those that could be measured" } else { "" };
    Some(format!("{} {verb} the least memory{proviso}", names(&leanest)))
}

fn names(rows: &[&Row]) -> String {
    list(&rows.iter().map(|row| row.label.to_string()).collect::<Vec<_>>())
}
