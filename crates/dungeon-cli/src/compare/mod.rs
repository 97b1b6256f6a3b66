//! `dungeon compare`.

mod labels;
mod measure;
mod panel;
mod plot;
mod report;

use std::{ffi::OsString, io::Write, path::PathBuf};

use anyhow::Result;
use dungeon_testkit::Pattern;
use measure::{Contender, Race};

use crate::{
    args::{self, Shape},
    input,
    memory::Limit,
    output::{self, NewFile},
    status::Status,
    strategies::{Strategies, Task},
};

#[derive(clap::Args)]
pub struct Args {
    /// A file, - for standard input, or the grid itself [default: generated grids]
    #[arg(conflicts_with_all = ["size", "pattern", "seed"], value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    /// The shapes to generate, such as 200,2000,100x50000
    #[arg(long, value_name = "SIZES", value_delimiter = ',', default_value = "200,1000,3000")]
    size: Vec<Shape>,

    /// The kind of cells
    #[arg(long, value_name = "NAME", value_parser = args::pattern(), default_value_t)]
    pattern: Pattern,

    /// The seed of the generated grids
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The strategies, such as table,simd [default: all]
    #[arg(short, long, value_name = "NAMES", value_delimiter = ',')]
    strategy: Vec<String>,

    /// The sizes of thread pool, such as 1,2 [default: one thread a core]
    #[arg(long, value_name = "COUNTS", value_delimiter = ',', value_parser = args::threads())]
    threads: Vec<usize>,

    /// Compare finding the route, with checkpoint at several k
    #[arg(long)]
    route: bool,

    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: report::Format,

    /// Also draw them
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    options: input::Options,
}

/// Where the grids came from.
pub enum Origin {
    Input(String),
    Generated(Pattern, u64),
}

/// Everything that was measured.
pub struct Comparison<'a> {
    pub origin: Origin,
    pub route: bool,
    /// One for each grid and pool, in that order.
    pub races: Vec<Race<'a>>,
}

impl Comparison<'_> {
    /// Such as `2000x2000 mixed, 2 threads`.
    fn title(&self, race: &Race) -> String {
        let plural = if race.threads == 1 { "" } else { "s" };
        format!("{}x{} {}, {} thread{plural}", race.rows, race.cols, self.source(), race.threads)
    }

    fn source(&self) -> String {
        match &self.origin {
            Origin::Input(name) => format!("from {name}"),
            Origin::Generated(pattern, _) => pattern.to_string(),
        }
    }
}

pub fn run(
    args: &Args,
    strategies: &Strategies,
    limit: Limit,
    out: &mut impl Write,
) -> Result<Status> {
    let contenders = contenders(args, strategies)?;
    let (_, baseline) = strategies.find("rolling", false)?;
    let picture = args.plot.as_deref().map(NewFile::svg).transpose()?;
    let threads =
        args.threads.iter().copied().map(Some).chain(args.threads.is_empty().then_some(None));
    let pools = threads.map(args::pool).collect::<Result<Vec<_>>>()?;
    if cfg!(debug_assertions) {
        output::warn("this is a debug build, so the times mislead; build with --release");
    }

    let mut races = Vec::new();
    let mut race =
        |grid: &_| races.extend(measure::race(grid, &contenders, baseline, &pools, limit));
    let origin = if let Some(input) = &args.input {
        let loaded = args.options.load(Some(input), limit)?;
        loaded.grids.iter().for_each(race);
        Origin::Input(loaded.name)
    } else {
        args.size.iter().try_for_each(|&shape| limit.hold(shape))?;
        for &shape in &args.size {
            race(&limit.generate(args.pattern, shape, args.seed)?);
        }
        Origin::Generated(args.pattern, args.seed)
    };

    let comparison = Comparison { origin, route: args.route, races };
    let disagreements: Vec<_> =
        comparison.races.chunks(pools.len()).filter_map(disagreement).collect();
    let printed = report::write(&comparison, args.format, out).and_then(|()| out.flush());
    disagreements.iter().for_each(output::error);
    if let Some(picture) = picture {
        let svg = plot::draw(&comparison)?;
        picture.write(|file| file.write_all(svg.as_bytes()))?;
    }
    if !disagreements.is_empty() {
        return Ok(Status::Failed);
    }
    printed?;
    Ok(Status::Done)
}

fn contenders<'a>(args: &Args, strategies: &'a Strategies) -> Result<Vec<Contender<'a>>> {
    let names: Vec<&str> = match &args.strategy[..] {
        [] => strategies.able(args.route).map(crate::Strategy::name).collect(),
        names => names.iter().map(String::as_str).collect(),
    };
    let mut contenders: Vec<Contender> = Vec::new();
    for name in names {
        let (strategy, task) = strategies.find(name, args.route)?;
        if contenders.iter().any(|other| other.task.name() == task.name()) {
            continue;
        }
        match strategy.settings() {
            settings @ [_, ..] if args.route => {
                contenders.extend(
                    settings
                        .iter()
                        .map(|(config, router)| Contender { task: Task::Route(&**router), config }),
                );
            }
            _ => contenders.push(Contender { task, config: "" }),
        }
    }
    Ok(contenders)
}

/// Who said what, if the races on one grid gave more than one answer.
fn disagreement(races: &[Race]) -> Option<String> {
    let mut camps = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (contender, figures) in races.iter().flat_map(Race::measured) {
        for &answer in &figures.answers {
            let camp = camps.entry(answer).or_default();
            camp.extend(Some(contender.label()).filter(|label| !camp.contains(label)));
        }
    }
    let camps: Vec<_> =
        camps.iter().map(|(answer, names)| format!("{answer} from {}", names.join(", "))).collect();
    (camps.len() > 1).then(|| {
        format!("the answers differ on {}x{}: {}", races[0].rows, races[0].cols, camps.join("; "))
    })
}
