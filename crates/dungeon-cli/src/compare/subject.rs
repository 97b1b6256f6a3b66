//! The grids to compare on.

use std::{ffi::OsString, ops::RangeInclusive, path::Path};

use anyhow::{Result, bail, ensure};
use dungeon_catalog::Shape;
use dungeon_core::Grid;
use dungeon_measure::race::Subject;
use dungeon_runner::Build;
use dungeon_testkit::{Pattern, cells_in};

use crate::{args, input};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Solution files to race, such as mine.py, and grids to race on: files, - for standard input,
    /// or grids themselves [default: generated grids]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    inputs: Vec<OsString>,

    /// The shapes to generate, such as 200,2000,100x50000 [default: 200,1000,3000, or 50,100,200 if a
    /// solution file races]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    size: Vec<Shape>,

    /// The kinds of cells, such as mixed,uniform [default: mixed]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = args::pattern())]
    pattern: Vec<Pattern>,

    /// Draw the cells evenly from a range instead, such as -9..9. Both ends are included
    #[arg(long, value_name = "LOW..HIGH", value_parser = args::range, allow_hyphen_values = true, conflicts_with = "pattern")]
    range: Option<RangeInclusive<i32>>,

    /// The seed of the generated grids [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    pub options: input::Options,
}

impl Args {
    /// The inputs that are solution files. The extension decides.
    pub fn solutions(&self) -> impl Iterator<Item = String> {
        let files = self.inputs.iter().filter(|input| Build::takes(Path::new(input)));
        files.map(|file| file.to_string_lossy().into())
    }

    /// Each comes with its grid, or with `None` if that is generated when its turn comes.
    pub fn grids(&self, has_files: bool) -> Result<Vec<(Subject, Option<Grid>)>> {
        let mut inputs = self.inputs.clone();
        inputs.retain(|input| !Build::takes(Path::new(input)));
        if !inputs.is_empty() {
            ensure!(
                self.size.is_empty()
                    && self.pattern.is_empty()
                    && self.range.is_none()
                    && self.seed.is_none(),
                "--size, --pattern, --range and --seed make grids, so they cannot be used with \
                 grids of your own"
            );
            return self.read(&inputs);
        }
        // A judge's grids have at most 200 a side, and many solutions rely on it.
        let sides = if has_files { [50, 100, 200] } else { [200, 1000, 3000] };
        let squares = sides.map(|side| Shape { rows: side, cols: side });
        let shapes = if self.size.is_empty() { &squares[..] } else { &self.size };
        let sources = match &self.range {
            Some(range) => vec![format!("range {}..{}", range.start(), range.end())],
            None if self.pattern.is_empty() => vec![Pattern::default().to_string()],
            None => self.pattern.iter().map(Pattern::to_string).collect(),
        };
        let seed = self.seed.or(Some(0));
        let mut grids = Vec::new();
        for source in sources {
            for &shape in shapes {
                self.options.limit.allow_grid(shape)?;
                grids.push((
                    Subject { shape, source: source.clone(), seed, number: 1, count: 1 },
                    None,
                ));
            }
        }
        Ok(grids)
    }

    /// The grid of a subject that was not read. It may have any shape.
    pub fn generate(&self, subject: &Subject) -> Result<Grid> {
        let Shape { rows, cols } = subject.shape;
        self.options.limit.allow_grid(subject.shape)?;
        let seed = self.seed.unwrap_or(0);
        let grid = if let Some(range) = self.range.clone() {
            let mut cells = cells_in(range, seed);
            Grid::from_fn(rows, cols, |_, _| cells.next().expect("the cells never end"))
        } else {
            subject.source.parse::<Pattern>()?.grid(rows, cols, seed)
        };
        grid.or_else(|error| bail!("{error} in this machine's memory; a smaller one may fit"))
    }

    /// Every grid of the inputs. All are read first, so that a bad one does not end a long run.
    fn read(&self, inputs: &[OsString]) -> Result<Vec<(Subject, Option<Grid>)>> {
        input::refuse_pieces(inputs)?;
        let (mut all, mut names, mut bytes) = (Vec::new(), Vec::new(), 0);
        for input in inputs {
            let (mut name, grids) = self.options.load(Some(input))?;
            names.push(name.clone());
            if let namesakes @ 2.. = names.iter().filter(|&other| *other == name).count() {
                name = format!("{name} ({namesakes})");
            }
            let count = grids.len();
            for (grid, number) in grids.into_iter().zip(1..) {
                let shape = Shape { rows: grid.rows(), cols: grid.cols() };
                bytes += Grid::memory(grid.shape());
                all.push((
                    Subject { shape, source: name.clone(), seed: None, number, count },
                    Some(grid),
                ));
            }
            self.options.limit.allow(format_args!("holding the inputs up to {name}"), bytes)?;
        }
        Ok(all)
    }
}
