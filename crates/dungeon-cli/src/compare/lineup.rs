//! Who races, from the names that the user gave.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use dungeon_catalog::{Label, Roster};
use dungeon_measure::race::{Code, Contender, Dropout, Worker};
use dungeon_runner::{Build, DoesNotCompile, Mode};
use itertools::Itertools;

use crate::{check, output, status::Status};

/// The reference whenever it races, unless the user picks another.
const BASELINE: &str = "rolling";

/// A contender whose name is known to be good. No file is built until all the options are checked.
pub struct Entrant {
    label: Label,
    reference: Option<Label>,
    /// `None` for a file.
    pub strategy: Option<Code>,
}

/// Those that have these `names`, or every strategy if there are none, and the reference.
pub fn entrants(
    names: &[String],
    against: Option<&str>,
    route: bool,
    roster: &Roster,
) -> Result<Vec<Entrant>> {
    let every = roster.all(route).map(|task| task.label.argument()).collect_vec();
    let mut all = Vec::new();
    for name in if names.is_empty() { &every } else { names } {
        all.extend(find(&with_route_setting(name, route, roster), route, roster)?);
    }
    let has_baseline = all.iter().any(|entrant| entrant.label.name == BASELINE);
    if let Some(program) = against.and_then(|text| text.strip_prefix('@')) {
        all = paired(all, program, route, names.is_empty())?;
    } else if let Some(text) = against.or(has_baseline.then_some(BASELINE)) {
        // A reference that has no route gives its answer.
        let picked =
            find(text, route, roster).or_else(|why| find(text, false, roster).or(Err(why)))?;
        ensure!(picked.len() == 1, "--against takes one contender, so give `{text}` a value");
        let reference = picked[0].label.clone();
        all.extend(picked);
        for entrant in &mut all {
            entrant.reference = Some(reference.clone());
        }
    }
    Ok(all.into_iter().unique_by(|entrant| entrant.label.clone()).collect())
}

/// Puts each strategy's old self after it, as its reference. If `is_every` strategy racing, one that
/// is newer than the `program` is left out.
fn paired(all: Vec<Entrant>, program: &str, route: bool, is_every: bool) -> Result<Vec<Entrant>> {
    let (mut saved, mut pairs) = (open(program)?, Vec::new());
    for entrant in all {
        let label = entrant.label.argument();
        let is_ours = matches!(entrant.strategy, Some(Code::Strategy { program: None, .. }));
        ensure!(is_ours, "--against @{program} takes strategies of this program, not {label}");
        match saved.find(&label, route)? {
            Ok(labels) => {
                let old = Entrant::strategy(labels[0].clone(), Some(program), route);
                let reference = Some(old.label.clone());
                pairs.push(Entrant { reference: reference.clone(), ..entrant });
                pairs.push(Entrant { reference, ..old });
            }
            Err(_) if is_every => output::note(format!("{label} is left out: {program} lacks it")),
            Err(why) => return Err(why),
        }
    }
    ensure!(!pairs.is_empty(), "{program} has none of the strategies");
    Ok(pairs)
}

impl Entrant {
    /// The strategy with this `label` in a saved `program`, or else in this one.
    fn strategy(label: Label, program: Option<&str>, route: bool) -> Self {
        let mut shown = label.clone();
        if let Some(program) = program {
            shown.name = format!("{}@{program}", label.name);
        }
        let code = Code::Strategy { program: program.map(String::from), label, route };
        Self { label: shown, reference: None, strategy: Some(code) }
    }

    /// If it is a file, this builds and checks it.
    pub fn into_contender(self, method: Option<&str>, roster: &Roster) -> Contender {
        let Self { label, reference, strategy } = self;
        let mut is_parallel = false;
        if let Some(Code::Strategy { label, .. }) = &strategy {
            // The order of its time has p, the number of threads, or is not stated.
            let time = roster.named(&label.name).map_or("", |strategy| strategy.time());
            is_parallel = time.is_empty() || time.contains('p');
        }
        let code = strategy.map_or_else(|| build(&label.name, method), Ok);
        Contender { label, reference, code, is_parallel }
    }
}

/// A setting that matters only for the route is raced at every value when the route is.
fn with_route_setting(name: &str, route: bool, roster: &Roster) -> String {
    let (base, settings) = name.split_once(':').unwrap_or((name, ""));
    let first = roster.named(base).and_then(|strategy| strategy.settings.first());
    if let Some(setting) = first.filter(|setting| setting.for_the_route) {
        if route && settings.is_empty() {
            return format!("{name}:{}", setting.key);
        } else if !route && !settings.is_empty() {
            output::note(format!("the setting in {name} matters only with --route"));
        }
    }
    name.into()
}

/// Those that `text` names: `NAME`, `NAME@PROGRAM` or a file.
fn find(text: &str, route: bool, roster: &Roster) -> Result<Vec<Entrant>> {
    let path = Path::new(text);
    match (roster.tasks(text, route), text.split_once('@')) {
        (Ok(tasks), _) => {
            Ok(tasks.into_iter().map(|task| Entrant::strategy(task.label, None, route)).collect())
        }
        (_, Some((strategy, program))) if !path.is_file() => {
            let labels = open(program)?.find(strategy, route)??;
            Ok(labels
                .into_iter()
                .map(|label| Entrant::strategy(label, Some(program), route))
                .collect())
        }
        _ if Build::takes(path) => {
            ensure!(path.is_file(), "cannot read {text}: there is no such file");
            ensure!(!route, "{text} gives no route: a solution file returns only the answer");
            Ok(vec![Entrant { label: Label::new(text), reference: None, strategy: None }])
        }
        (Err(why), _) => Err(anyhow!(why)),
    }
}

fn open(program: &str) -> Result<Worker> {
    let saved = Worker::start(Some(program))
        .with_context(|| format!("`{program}` cannot take part in a race"))?;
    if saved.is_debug_build {
        output::note(format!("{program} is a debug build, so its times mislead"));
    }
    Ok(saved)
}

/// A file that passes the first cases of `dungeon check`.
fn build(file: &str, method: Option<&str>) -> Result<Code, Dropout> {
    let refused = |error: anyhow::Error| {
        Status::Refused.record();
        output::note(&error);
        let why = format!("{error:#}").lines().take(1).collect();
        Dropout::Refused { why, compiles: !error.is::<DoesNotCompile>() }
    };
    let build = Build::new(file.as_ref(), Mode::Timed, method).map_err(refused)?;
    build.notes.iter().for_each(output::note);
    if let Some(failure) = check::screen(&build).map_err(refused)? {
        return Err(Dropout::FailedCheck(failure.summary()));
    }
    Ok(Code::File(Box::new(build)))
}
