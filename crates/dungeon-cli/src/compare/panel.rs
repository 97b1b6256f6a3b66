//! One chart on log axes, with its points labelled.

use anyhow::Result;
use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::labels::{self, Pixel, Rect};
use crate::output::scaled;

const FONT: &str = "Helvetica, Arial, sans-serif";
const INK: RGBColor = RGBColor(0x22, 0x27, 0x2e);
const GREY: RGBColor = RGBColor(0x65, 0x6d, 0x76);
const FAINT: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// A chart on log axes.
pub struct Panel {
    pub title: String,
    pub subtitle: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

/// An axis's name, and the units of its numbers.
pub type Axis = (&'static str, &'static [&'static str]);

/// Points of one colour, joined by a line.
pub struct Series {
    pub colour: RGBColor,
    pub points: Vec<Point>,
}

pub struct Point {
    pub at: (f64, f64),
    pub label: Option<String>,
    pub filled: bool,
}

/// The range of a log axis around `values`, and round numbers on it. A zero is drawn as 1.
fn scale(values: impl Iterator<Item = f64>) -> (std::ops::Range<f64>, Vec<f64>) {
    let (low, high) = values
        .map(|value| value.max(1.0))
        .fold((f64::MAX, 1.0_f64), |(low, high), value| (low.min(value), high.max(value)));
    let room = (high / low).powf(0.07).max(1.6);
    let range = low / room..high * room;
    let steps: &[f64] = if range.end / range.start < 500.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let ticks = (0..20).flat_map(|power| steps.iter().map(move |step| step * 10_f64.powi(power)));
    let ticks = ticks.filter(|tick| range.contains(tick)).collect();
    (range, ticks)
}

impl Panel {
    /// `room` is kept free on the right for labels.
    pub fn draw(&self, area: &Area, room: u32) -> Result<()> {
        area.draw_text(&self.title, &(FONT, 28).into_font().color(&INK), (30, 22))?;
        area.draw_text(&self.subtitle, &(FONT, 19).into_font().color(&GREY), (30, 56))?;
        let points = || {
            self.series
                .iter()
                .flat_map(|series| series.points.iter().map(move |point| (series.colour, point)))
        };
        let (x_range, x_ticks) = scale(points().map(|(_, point)| point.at.0));
        let (y_range, y_ticks) = scale(points().map(|(_, point)| point.at.1));
        let mut chart = ChartBuilder::on(area)
            .margin(20)
            .margin_top(if self.subtitle.is_empty() { 64 } else { 92 })
            .margin_right(room + 10)
            .x_label_area_size(56)
            .y_label_area_size(96)
            .build_cartesian_2d(
                x_range.log_scale().with_key_points(x_ticks),
                y_range.log_scale().with_key_points(y_ticks),
            )?;
        chart
            .configure_mesh()
            .bold_line_style(FAINT)
            .axis_style(GREY)
            .label_style((FONT, 18).into_font().color(&GREY))
            .axis_desc_style((FONT, 20).into_font().color(&INK))
            .x_desc(self.x.0)
            .y_desc(self.y.0)
            .x_label_formatter(&|&tick| scaled(tick, self.x.1))
            .y_label_formatter(&|&tick| scaled(tick, self.y.1))
            .draw()?;

        // From here on, places are pixels of `area`.
        let origin = area.get_base_pixel();
        let pixel = |point: &Point| {
            let (x, y) = chart.backend_coord(&(point.at.0.max(1.0), point.at.1.max(1.0)));
            (x - origin.0, y - origin.1)
        };
        let mut lines = Vec::new();
        for series in &self.series {
            let path: Vec<_> = series.points.iter().map(pixel).collect();
            lines.extend(path.windows(2).flat_map(|ends| along(ends[0], ends[1])));
            area.draw(&PathElement::new(path, series.colour.stroke_width(2)))?;
        }
        for (colour, point) in points() {
            let radius = if self.subtitle.is_empty() { 4 } else { 7 };
            area.draw(&Circle::new(
                pixel(point),
                radius,
                if point.filled { colour } else { WHITE }.filled(),
            ))?;
            area.draw(&Circle::new(pixel(point), radius, colour.stroke_width(2)))?;
        }

        let mut labelled: Vec<_> = points()
            .filter_map(|(colour, point)| Some((colour, (pixel(point), point.label.as_deref()?))))
            .collect();
        labelled.sort_by_key(|(_, ((_, y), _))| *y);
        let (colours, labels): (Vec<_>, Vec<_>) = labelled.into_iter().unzip();
        let (xs, ys) = chart.plotting_area().get_pixel_range();
        let frame = Rect {
            left: xs.start - origin.0,
            top: ys.start - origin.1 - 10,
            right: area.dim_in_pixel().0.try_into()?,
            bottom: ys.end - origin.1,
        };
        for ((colour, (point, text)), place) in
            colours.iter().zip(&labels).zip(labels::place(&labels, &lines, frame))
        {
            label(area, text, *colour, *point, place)?;
        }
        Ok(())
    }
}

/// Draws `text` in `place`, against the side nearest its point, with a leader if that is far.
fn label(area: &Area, text: &str, colour: RGBColor, point: Pixel, place: Rect) -> Result<()> {
    let near = place.nearest(point);
    let middle = place.top.midpoint(place.bottom);
    let (x, side) = match near.0 {
        x if x == place.left => (x + 2, HPos::Left),
        x if x == place.right => (x - 2, HPos::Right),
        _ => (place.left.midpoint(place.right), HPos::Center),
    };
    if place.distance(point) > 16 {
        let end = if matches!(side, HPos::Center) { near } else { (near.0, middle) };
        area.draw(&PathElement::new([point, end], colour.mix(0.5)))?;
    }
    Ok(area.draw_text(
        text,
        &(FONT, 20).into_font().color(&colour).pos(Pos::new(side, VPos::Center)),
        (x, middle),
    )?)
}

/// Pixels along a line, close enough that no label fits between them.
fn along(from: Pixel, to: Pixel) -> impl Iterator<Item = Pixel> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs()) / 8 + 1;
    (0..=steps).map(move |step| {
        (from.0 + (to.0 - from.0) * step / steps, from.1 + (to.1 - from.1) * step / steps)
    })
}
