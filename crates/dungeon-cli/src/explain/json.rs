//! An explanation for programs, and for the page.

use dungeon_catalog::{Task, teaching};
use dungeon_core::{Grid, Health, Route, Solver};
use dungeon_draw::explain::{Explanation, Work, panels};
use dungeon_measure::trace::Trace;
use dungeon_testkit::study::{self, Study};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

/// A line of `--json`.
#[derive(Serialize)]
pub struct Record<'a> {
    min_health: Health,
    rows: usize,
    cols: usize,
    route: String,
    healths: Vec<Health>,
    needs: Vec<&'a [Health]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    strategies: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    mistakes: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves>,
}

#[derive(Serialize)]
struct Moves {
    route: String,
    health: Health,
    healths: Vec<Health>,
}

pub fn record(explanation: &Explanation) -> Record<'_> {
    let Explanation { grid, route, needs, works, studies, moves } = explanation;
    Record {
        min_health: route.health(),
        rows: grid.rows(),
        cols: grid.cols(),
        route: route.to_string(),
        healths: route.healths().collect(),
        needs: needs.iter().flat_map(teaching::Needs::iter_rows).collect(),
        strategies: works.iter().map(watched).collect(),
        mistakes: studies.iter().map(|study| studied(study, grid)).collect(),
        moves: moves.as_ref().map(|route| Moves {
            route: route.to_string(),
            health: route.health(),
            healths: route.healths().collect(),
        }),
    }
}

/// What the page is given. `picks` are the strategies that the user named.
pub fn given(explanation: &Explanation, picks: &[Task]) -> Value {
    let Explanation { grid, route, studies, moves, .. } = explanation;
    let (rows, cols) = grid.shape();
    let is_small = study::is_small(grid);
    // A mistake may be right on this grid, so the page also gets it at work on its counterexample.
    let mistakes = studies.iter().map(|study| {
        let other = study.mistake.counterexample();
        let failing = Study::of(&study.mistake, &other, &teaching::REFERENCE.route(&other));
        let mut mistake = studied(study, grid);
        mistake["why"] = study.mistake.why().into();
        mistake["failing"] = studied(&failing, &other);
        mistake
    });
    let mut notes = explanation.notes().collect_vec();
    // The lesson's own tabs cannot show these on a large grid.
    if !is_small {
        for Study { mistake, answer, finding, .. } in studies {
            notes.push(format!("{} answers {answer}. {finding}", mistake.name()));
        }
        if let Some(moves) = moves {
            notes.push(format!("Your route takes {} to start.", moves.health()));
        }
    }
    json!({
        "grid": is_small.then_some(grid),
        "rows": rows,
        "cols": cols,
        "min_health": route.health().to_string(),
        "strategies": picks.iter().map(|task| task.label.argument()).collect_vec(),
        "mistakes": mistakes.collect_vec(),
        "moves": if is_small { moves.as_ref().map(Route::to_string) } else { None },
        "picture": panels::draw(explanation).to_string(),
        "table": explanation.figures(),
        "notes": notes,
    })
}

fn watched(Work { task, trace, note }: &Work) -> Value {
    let trace = trace.as_ref();
    let mut record = json!({
        "strategy": task.label.name,
        "config": task.label.config,
        "cells_read": trace.map(Trace::cells_read),
        "never_read": trace.map(Trace::never_read),
        "read_again": trace.map(Trace::read_again),
        "peak_bytes": trace.map(|trace| trace.peak_bytes),
    });
    if note.is_some() {
        record["note"] = json!(note);
    }
    record
}

fn studied(study: &Study, grid: &Grid) -> Value {
    let values = study.values.iter().map(|value| match value {
        study::Value::Need(need) => json!(need),
        study::Value::Ways(ways) => ways.iter().map(|way| json!([way.sum, way.start()])).collect(),
    });
    json!({
        "mistake": study.mistake.name(),
        "answer": study.answer,
        "fault": study.fault,
        "finding": study.finding,
        "values": values.collect_vec().chunks(grid.cols()).collect_vec(),
        "counterexample": study.mistake.counterexample(),
    })
}
