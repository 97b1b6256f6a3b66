//! A comparison as an SVG picture. It has a white ground of its own, so it reads on any page.

use anyhow::{Context, Result};
use plotters::prelude::*;

use super::{
    Comparison,
    measure::{Figures, Race},
    panel::{Axis, Panel, Point, Series},
};
use crate::output::{BYTES, COUNT, NANOS, float};

/// Dark enough to be read as text on white.
const COLOURS: [RGBColor; 10] = [
    RGBColor(0xc0, 0x39, 0x2b),
    RGBColor(0x8c, 0x56, 0x2b),
    RGBColor(0xc2, 0x6a, 0x00),
    RGBColor(0x33, 0x33, 0x33),
    RGBColor(0x74, 0x7a, 0x00),
    RGBColor(0xb8, 0x32, 0x8c),
    RGBColor(0x00, 0x6b, 0xb8),
    RGBColor(0x00, 0x85, 0x5c),
    RGBColor(0x6f, 0x42, 0xc1),
    RGBColor(0x00, 0x7c, 0x89),
];

const WIDTH: u32 = 1200;
const PANEL_HEIGHT: u32 = 620;

pub fn draw(comparison: &Comparison) -> Result<String> {
    let races: Vec<_> =
        comparison.races.iter().filter(|race| race.measured().next().is_some()).collect();
    let largest = races.iter().max_by_key(|race| (race.rows * race.cols, race.threads));
    let largest = *largest.context("there is nothing to plot: every strategy was skipped")?;
    let mut sizes: Vec<_> =
        races.iter().copied().filter(|race| race.threads == largest.threads).collect();
    sizes.sort_by_key(|race| race.rows * race.cols);
    sizes.dedup_by_key(|race| race.rows * race.cols);

    let mut svg = String::new();
    {
        let height = if sizes.len() > 1 { 2 * PANEL_HEIGHT - 80 } else { PANEL_HEIGHT };
        let root = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        root.fill(&WHITE)?;
        let (top, bottom) = root.split_vertically(PANEL_HEIGHT);
        trade_off(comparison, largest).draw(&top, 20)?;
        if sizes.len() > 1 {
            let (left, right) = bottom.split_horizontally(WIDTH / 2);
            by_size(&sizes, "Throughput", ("cells a second", COUNT), Race::cells_per_second)
                .draw(&left, 150)?;
            by_size(&sizes, "Memory", ("peak heap", BYTES), |_, figures| float(figures.peak_bytes))
                .draw(&right, 150)?;
        }
        root.present()?;
    }
    Ok(svg)
}

/// A strategy's colour, by its place among the results.
fn colour(race: &Race, index: usize) -> RGBColor {
    let name = race.results[index].0.task.name();
    let known = dungeon_catalog::strategies();
    let place = known.iter().position(|strategy| strategy.name() == name);
    let extras = race.results[..index]
        .iter()
        .filter(|(other, _)| known.iter().all(|known| known.name() != other.task.name()));
    COLOURS[place.unwrap_or(known.len() + extras.count()) % COLOURS.len()]
}

/// Time against memory. The settings of one strategy make a curve.
fn trade_off(comparison: &Comparison, race: &Race) -> Panel {
    let point = |figures: &Figures, label, filled| Point {
        at: (float(figures.peak_bytes), figures.median_ns()),
        label: Some(label),
        filled,
    };
    let mut series: Vec<Series> = Vec::new();
    let mut last = None;
    for (index, (contender, figures)) in race.results.iter().enumerate() {
        let (Ok(figures), colour) = (figures, colour(race, index)) else { continue };
        let filled = race.is_unbeaten(figures);
        match series.last_mut().filter(|_| last == Some(contender.task.name())) {
            Some(curve) => curve.points.push(point(figures, contender.config.into(), filled)),
            None => series
                .push(Series { colour, points: vec![point(figures, contender.label(), filled)] }),
        }
        last = Some(contender.task.name());
    }
    // Smaller pools are shown where they make a difference.
    for other in comparison.races.iter().filter(|other| {
        (other.rows, other.cols) == (race.rows, race.cols) && other.threads < race.threads
    }) {
        for (index, ((contender, figures), (_, own))) in
            other.results.iter().zip(&race.results).enumerate()
        {
            if let (Ok(figures), Ok(own)) = (figures, own)
                && !(0.8..1.25).contains(&(figures.median_ns() / own.median_ns()))
            {
                let label = format!("{} on {}", contender.label(), other.threads);
                series.push(Series {
                    colour: colour(race, index),
                    points: vec![point(figures, label, false)],
                });
            }
        }
    }
    Panel {
        title: format!(
            "Time against memory, to find the {}",
            if comparison.route { "route" } else { "least health" }
        ),
        subtitle: format!(
            "{}. Lower left is better. Filled: no other beats it on both.",
            comparison.title(race)
        ),
        x: ("peak heap beyond the grid", BYTES),
        y: ("median time", NANOS),
        series,
    }
}

/// One figure against the size of the grid, a line for each contender.
fn by_size<'a>(
    races: &[&Race<'a>],
    title: &str,
    y: Axis,
    figure: impl Fn(&Race<'a>, &Figures) -> f64,
) -> Panel {
    let series = races[0].results.iter().enumerate().map(|(index, (contender, _))| {
        let points = races.iter().filter_map(|race| {
            let figures = race.results[index].1.as_ref().ok()?;
            Some(Point { at: (race.cells(), figure(race, figures)), label: None, filled: true })
        });
        let mut points: Vec<_> = points.collect();
        if let Some(last) = points.last_mut() {
            last.label = Some(contender.label());
        }
        Series { colour: colour(races[0], index), points }
    });
    Panel {
        title: format!("{title} against size"),
        subtitle: String::new(),
        x: ("cells", COUNT),
        y,
        series: series.collect(),
    }
}
