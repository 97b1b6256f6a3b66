//! The grids to compare on.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use dungeon_core::Grid;
use dungeon_testkit::Pattern;

use crate::{args::Shape, input, memory::Limit, output::size};

pub struct Subject {
    pub shape: Shape,
    pub origin: Origin,
}

pub enum Origin {
    /// It is made only when its turn comes.
    Generated { pattern: Pattern, seed: u64 },
    /// Grid `number`, from 1, of the `count` in an input.
    Input { name: String, number: usize, count: usize, grid: Grid },
}

impl Subject {
    pub fn cells(&self) -> usize {
        self.shape.rows * self.shape.cols
    }

    /// The name of its pattern or input.
    pub fn source(&self) -> &str {
        match &self.origin {
            Origin::Generated { pattern, .. } => pattern.name(),
            Origin::Input { name, .. } => name,
        }
    }

    /// Such as `#3`, if its input has several grids.
    pub fn number(&self) -> Option<String> {
        match self.origin {
            Origin::Input { number, count: 2.., .. } => Some(format!("#{number}")),
            _ => None,
        }
    }

    /// Such as `mixed` or `from levels.json #3`.
    pub fn provenance(&self) -> String {
        let from = if matches!(self.origin, Origin::Input { .. }) { "from " } else { "" };
        let number = self.number().map_or_else(String::new, |number| format!(" {number}"));
        format!("{from}{}{number}", self.source())
    }
}

/// Each pattern at each size.
pub fn generated(
    patterns: &[Pattern],
    shapes: &[Shape],
    seed: u64,
    limit: Limit,
) -> Result<Vec<Subject>> {
    shapes.iter().try_for_each(|&shape| limit.hold(shape))?;
    let subjects = patterns.iter().flat_map(|&pattern| {
        shapes
            .iter()
            .map(move |&shape| Subject { shape, origin: Origin::Generated { pattern, seed } })
    });
    Ok(subjects.collect())
}

/// Every grid of the inputs. All are read first, so that a bad one does not end a long run.
pub fn read(inputs: &[OsString], options: &input::Options, limit: Limit) -> Result<Vec<Subject>> {
    input::refuse_pieces(inputs)?;
    let (mut subjects, mut names, mut held) = (Vec::new(), Vec::new(), 0);
    for input in inputs {
        let input::Loaded { mut name, grids } = options.load(Some(input), limit)?;
        names.push(name.clone());
        if let namesakes @ 2.. = names.iter().filter(|&other| *other == name).count() {
            name = format!("{name} ({namesakes})");
        }
        held += grids.iter().map(|grid| Grid::memory(grid.rows(), grid.cols())).sum::<u64>();
        ensure!(
            names.len() == 1 || held <= limit.0,
            "{name}: the inputs so far take {}, past --max-memory; compare fewer at a time",
            size(held)
        );
        let count = grids.len();
        subjects.extend(grids.into_iter().zip(1..).map(|(grid, number)| Subject {
            shape: Shape { rows: grid.rows(), cols: grid.cols() },
            origin: Origin::Input { name: name.clone(), number, count, grid },
        }));
    }
    Ok(subjects)
}
