//! Who races, from the names that the user gave.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use dungeon_catalog::{Label, Roster, Task};
use dungeon_measure::race::{Code, Comparison, Contender, Dropout, Saved};
use dungeon_runner::{Build, DoesNotCompile, Mode};

use crate::{check, output};

/// The reference whenever it races, unless the user picks another.
const BASELINE: &str = "rolling";

/// Contenders whose names are known to be good. No file is built until [`Lineup::build`].
pub struct Lineup(Vec<Entrant>);

struct Entrant {
    label: Label,
    reference: Option<Label>,
    /// `None` for a file.
    strategy: Option<Code>,
}

impl Lineup {
    pub fn new(
        names: &[String],
        against: Option<&str>,
        route: bool,
        roster: &Roster,
    ) -> Result<Self> {
        let every: Vec<_> = roster.all(route).map(|task| task.label.argument()).collect();
        let mut lineup = Self(Vec::new());
        for name in if names.is_empty() { &every } else { names } {
            lineup.add(find(&with_route_setting(name, route, roster), route, roster)?);
        }
        let has_baseline = lineup.0.iter().any(|entrant| entrant.label.name == BASELINE);
        let Some(text) = against.or(has_baseline.then_some(BASELINE)) else { return Ok(lineup) };
        if let Some(program) = text.strip_prefix('@') {
            return lineup.paired(program, route, names.is_empty());
        }
        // A reference that has no route gives its answer.
        let picked =
            find(text, route, roster).or_else(|why| find(text, false, roster).or(Err(why)))?;
        ensure!(picked.len() == 1, "--against takes one contender, so give `{text}` a value");
        let reference = picked[0].label.clone();
        lineup.add(picked);
        for entrant in &mut lineup.0 {
            entrant.reference = Some(reference.clone());
        }
        Ok(lineup)
    }

    fn add(&mut self, entrants: Vec<Entrant>) {
        for entrant in entrants {
            if self.0.iter().all(|other| other.label != entrant.label) {
                self.0.push(entrant);
            }
        }
    }

    /// Puts each strategy's old self after it, as its reference. If `is_every` strategy racing, one
    /// that is newer than the `program` is left out.
    fn paired(self, program: &str, route: bool, is_every: bool) -> Result<Self> {
        let (mut saved, mut pairs) = (open(program)?, Vec::new());
        for mut entrant in self.0 {
            let label = entrant.label.argument();
            let is_ours = matches!(entrant.strategy, Some(Code::Strategy { program: None, .. }));
            ensure!(is_ours, "--against @{program} takes strategies of this program, not {label}");
            match saved.find(&label, route)? {
                Ok(labels) => {
                    let mut old = Entrant::saved(&saved, program, labels[0].clone(), route);
                    old.reference = Some(old.label.clone());
                    entrant.reference = Some(old.label.clone());
                    pairs.extend([entrant, old]);
                }
                Err(_) if is_every => {
                    output::note(format!("{label} is left out: {program} lacks it"));
                }
                Err(why) => return Err(why),
            }
        }
        ensure!(!pairs.is_empty(), "{program} has none of the strategies");
        Ok(Self(pairs))
    }

    pub fn has_rivals(&self) -> bool {
        self.0.len() > 1
    }

    pub fn has_files(&self) -> bool {
        self.0.iter().any(|entrant| entrant.strategy.is_none())
    }

    /// Builds and checks the files.
    pub fn build(self, method: Option<&str>, pools: Vec<usize>, roster: &Roster) -> Comparison {
        let contender = |Entrant { label, reference, strategy }| {
            let code = strategy.map_or_else(|| build(&label.name, method), Ok);
            let is_parallel = match &code {
                Ok(Code::Strategy { label, .. }) => may_be_parallel(&label.name, roster),
                _ => false,
            };
            Contender { label, reference, code, is_parallel }
        };
        Comparison::new(self.0.into_iter().map(contender).collect(), pools)
    }
}

/// Whether the order of a strategy's time has p, the number of threads, or is not stated.
fn may_be_parallel(name: &str, roster: &Roster) -> bool {
    let time = roster.named(name).map_or("", |strategy| strategy.time());
    time.is_empty() || time.contains('p')
}

impl Entrant {
    fn new(label: Label, strategy: Option<Code>) -> Self {
        Self { label, reference: None, strategy }
    }

    fn saved(saved: &Saved, program: &str, label: Label, route: bool) -> Self {
        let shown = Label { name: format!("{}@{program}", label.name), ..label.clone() };
        Self::new(shown, Some(Code::Strategy { program: Some(saved.path.clone()), label, route }))
    }
}

/// A setting that matters only for the route is raced at every value when the route is.
fn with_route_setting(name: &str, route: bool, roster: &Roster) -> String {
    let base = roster.named(name.split([':', '@']).next().unwrap_or(name));
    let setting = base.and_then(|strategy| strategy.settings().first());
    if let Some(setting) = setting.filter(|setting| setting.for_the_route) {
        if route && roster.named(name).is_some() {
            return format!("{name}:{}", setting.key);
        } else if !route && name.contains(':') {
            output::note(format_args!("the setting in {name} matters only with --route"));
        }
    }
    name.into()
}

/// Those that `text` names: `NAME`, `NAME@PROGRAM` or a file.
fn find(text: &str, route: bool, roster: &Roster) -> Result<Vec<Entrant>> {
    let here = |task: &Task| {
        let code = Code::Strategy { program: None, label: task.label.clone(), route };
        Entrant::new(task.label.clone(), Some(code))
    };
    let path = Path::new(text);
    match (roster.tasks(text, route), text.split_once('@')) {
        (Ok(tasks), _) => Ok(tasks.iter().map(here).collect()),
        (_, Some((strategy, program))) if !path.is_file() => {
            let mut saved = open(program)?;
            let answer = saved.find(strategy, route)?;
            Ok(answer?
                .into_iter()
                .map(|label| Entrant::saved(&saved, program, label, route))
                .collect())
        }
        _ if Build::takes(path) => {
            ensure!(path.is_file(), "cannot read {text}: there is no such file");
            ensure!(!route, "{text} gives no route: a solution file returns only the answer");
            Ok(vec![Entrant::new(Label::new(text), None)])
        }
        (Err(why), _) => Err(anyhow!(why)),
    }
}

fn open(program: &str) -> Result<Saved> {
    let saved = Saved::open(program)?;
    if saved.is_debug_build {
        output::note(format_args!("{program} is a debug build, so its times mislead"));
    }
    Ok(saved)
}

/// A file that passes the first cases of `dungeon check`.
fn build(file: &str, method: Option<&str>) -> Result<Code, Dropout> {
    let refused = |error: anyhow::Error| {
        output::note(&error);
        let why = format!("{error:#}").lines().take(1).collect();
        Dropout::Refused { why, compiles: !error.is::<DoesNotCompile>() }
    };
    let build = Build::new(file.as_ref(), Mode::Timed, method).map_err(refused)?;
    build.notes.iter().for_each(output::note);
    if let Some(failure) = check::screen(&build).map_err(refused)? {
        return Err(Dropout::FailedCheck(failure));
    }
    Ok(Code::File(Box::new(build)))
}
