//! Placing labels on a chart so that they cover neither each other nor any point or line.

use dungeon_measure::float;
use itertools::iproduct;

use crate::canvas::{Pixel, width_of};

/// The height of a label.
const HEIGHT: f64 = 18.0;

/// The space between a point and its label.
const GAP: f64 = 11.0;

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn around((x, y): Pixel, across: f64, down: f64) -> Self {
        Self { left: x - across, top: y - down, right: x + across, bottom: y + down }
    }

    fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn holds(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    /// Where a line from `point` meets it.
    pub fn anchor(self, (x, _): Pixel) -> Pixel {
        (x.clamp(self.left, self.right), self.top.midpoint(self.bottom))
    }

    pub fn distance(self, point: Pixel) -> f64 {
        let (x, y) = self.anchor(point);
        (x - point.0).hypot(y - point.1)
    }
}

/// The place for `text` that is nearest to its point, inside `frame` and off all that is `taken`.
/// Of equal places, the one on the right is picked.
pub fn place(text: &str, point: Pixel, taken: &[Rect], frame: Rect) -> Rect {
    let (x, y) = point;
    let half = width_of(text) / 2.0;
    let around = |centre| Rect::around(centre, half, HEIGHT / 2.0);
    let across = [x + GAP + half, x - GAP - half, x + 4.0 * GAP + half];
    let down = (-450..450).step_by(3).map(|offset| y + float(offset));
    iproduct!(across, down)
        .map(around)
        .filter(|&place| frame.holds(place) && !taken.iter().any(|other| other.overlaps(place)))
        .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
        .unwrap_or(around((across[0], y)))
}

/// Takes the place for the next label off the top of a `column`, so that labels keep their points'
/// order. It is as near to the height `y` as leaves space for the `later` ones.
pub fn place_in_column(y: f64, column: &mut Rect, later: usize) -> Rect {
    let lowest = column.bottom - float(later + 1) * HEIGHT;
    let top = (y - HEIGHT / 2.0).min(lowest).max(column.top);
    column.top = top + HEIGHT;
    Rect { top, bottom: column.top, ..*column }
}

/// Spots along a line, close enough that no label fits between them.
pub fn along(from: Pixel, to: Pixel) -> impl Iterator<Item = Rect> {
    (0..20).map(move |step| {
        let between = |from: f64, to: f64| from + (to - from) * float(step) / 20.0;
        Rect::around((between(from.0, to.0), between(from.1, to.1)), 1.0, 1.0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_column_keeps_its_order() {
        let frame = Rect { left: 300.0, top: 0.0, right: 400.0, bottom: 300.0 };
        let (mut taken, mut column) = (Vec::<Rect>::new(), frame);
        for later in (0..9).rev() {
            let last = taken.last().copied();
            let place = place_in_column(280.0, &mut column, later);
            assert!(frame.holds(place) && last.is_none_or(|last| last.bottom <= place.top));
            taken.push(place);
        }
    }

    #[test]
    fn a_label_lies_wholly_on_one_side_of_its_point() {
        let frame = Rect { left: 0.0, top: 0.0, right: 400.0, bottom: 300.0 };
        let mut taken = Vec::new();
        for _ in 0..9 {
            let place = place("checkpoint k=16", (30.0, 150.0), &taken, frame);
            assert!(place.left > 30.0, "{place:?}");
            taken.push(place);
        }
    }

    #[test]
    fn labels_of_one_spot_stay_in_the_frame_and_apart() {
        let frame = Rect { left: 0.0, top: 0.0, right: 400.0, bottom: 300.0 };
        let mut taken = Vec::new();
        for _ in 0..9 {
            let place = place("checkpoint k=16", (390.0, 290.0), &taken, frame);
            assert!(frame.holds(place) && !taken.iter().any(|other| place.overlaps(*other)));
            taken.push(place);
        }
    }
}
