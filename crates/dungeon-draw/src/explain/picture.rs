//! An explanation as an SVG heat map.

use std::{collections::BTreeMap, fmt::Write};

use dungeon_measure::{float, trace::Board};
use svg::{
    Document, Node,
    node::element::{Group, Path, Rectangle},
};

use super::explanation::{Cell, Explanation, fatal_cell};
use crate::{
    canvas::{FONT, MARGIN, Pixel, bar, heading, line, moved, page, text, width_of},
    palette::{ALARM, Colour, DAMAGE, FAINT, INK, NEED, POTION, WHITE},
};

/// The space above the maps, and the width that the words there take.
const TOP: f64 = 104.0;
const WORDS_WIDTH: f64 = 720.0;

/// The longest side of a grid that is drawn with its numbers.
const NUMBERED: usize = 16;

/// The most patches along a side of a map, and the most points of its route. They bound the size of
/// the file.
const PATCHES: usize = 200;
const POINTS: usize = 3000;

/// The cells, and beside them the needs if both can have their numbers.
pub fn draw(explanation: &Explanation) -> Document {
    let Explanation { grid, route, needs, .. } = explanation;
    let (rows, cols) = (grid.rows(), grid.cols());
    let longest = rows.max(cols);
    let cells = |at: Cell| grid[at].into();
    let (map, drawings) = if let Some(needs) = needs
        && longest <= NUMBERED
    {
        let numbers = explanation.places().flat_map(|at| [cells(at), needs[at]]);
        let widest = numbers.map(|number| width_of(&number.to_string())).fold(0.0, f64::max);
        let side = (320.0 / float(longest)).clamp(48.0, 80.0);
        // Digits are wider than most letters.
        let plate = (1.2 * widest + 12.0, 26.0);
        let map = Map { explanation, cell: (side.max(plate.0 + 12.0), side), plate };
        let needs = map.numbered("Needs", NEED, |at| needs[at]);
        (map, vec![map.numbered("Cells", POTION, cells), needs])
    } else {
        // A thin grid is stretched, or it would be a line.
        let pixels = |count: usize| (800.0 / float(longest)).max(60.0 / float(count));
        let map = Map { explanation, cell: (pixels(cols), pixels(rows)), plate: (16.0, 16.0) };
        let title = if longest <= PATCHES { "Cells" } else { "Cells, averaged over patches" };
        (map, vec![map.draw(title, POTION, cells)])
    };

    let step = map.size().0 + MARGIN;
    let width = (MARGIN + step * float(drawings.len())).max(WORDS_WIDTH).ceil();
    let title = format!("The least starting health is {}", route.health());
    let ring = if route.health() > 1 { " Ring: one point less dies here." } else { "" };
    let key = format!("{rows}x{cols}. Red: damage. Blue: potions. Line: the route.{ring}");
    let mut page =
        page(width, TOP + map.size().1.ceil() + MARGIN).add(heading(&title, &key, width));
    for (index, drawing) in drawings.into_iter().enumerate() {
        page.append(moved(drawing, (MARGIN + step * float(index), TOP)));
    }
    page
}

/// A way to draw a value for each cell.
#[derive(Clone, Copy)]
struct Map<'a> {
    explanation: &'a Explanation<'a>,
    /// The size of a cell, and of the white plate that marks one.
    cell: Pixel,
    plate: Pixel,
}

impl Map<'_> {
    /// The values as colours, the route, and a ring round the cell where it has nothing to spare.
    fn draw(self, title: &str, positive: Colour, value: impl Fn(Cell) -> i64) -> Group {
        let route = &self.explanation.route;
        let sample = route.cells().step_by(1 + route.moves().len() / POINTS);
        let path: Vec<_> = sample.chain(route.cells().last()).map(|at| self.centre(at)).collect();
        let mut group = Group::new()
            .add(text(title, (0.0, -10.0), FONT, INK))
            .add(self.heat(positive, value))
            .add(line(&path, INK, 2.5).set("stroke-linejoin", "round"));
        if let Some(at) = fatal_cell(route) {
            group.append(self.plate(at).set("stroke", ALARM).set("stroke-width", 4));
        }
        group
    }

    /// The same with its numbers. Those on the route sit on plates, or the line would cross them out.
    fn numbered(self, title: &str, positive: Colour, value: impl Fn(Cell) -> i64) -> Group {
        let route = &self.explanation.route;
        let mut group = self.draw(title, positive, &value);
        for at in route.cells().filter(|&at| Some(at) != fatal_cell(route)) {
            group.append(self.plate(at).set("stroke", INK));
        }
        for at in self.explanation.places() {
            let (x, y) = self.centre(at);
            group.append(text(value(at), (x, y + 5.5), FONT, INK).set("text-anchor", "middle"));
        }
        group
    }

    /// The mean of each patch, from white at 0 to full colour at the largest. Patches of one shade
    /// make one path.
    fn heat(self, positive: Colour, value: impl Fn(Cell) -> i64) -> Group {
        let board = Board::new(self.explanation.grid, PATCHES, PATCHES);
        let means = board.patches().map(|(rows, cols)| {
            let sum_of = |row| cols.clone().map(|col| value((row, col))).sum::<i64>();
            float(rows.clone().map(sum_of).sum::<i64>()) / float(rows.len() * cols.len())
        });
        let means: Vec<_> = means.collect();
        let largest = means.iter().map(|mean| mean.abs()).fold(f64::MIN_POSITIVE, f64::max);
        let mut paths = BTreeMap::<_, String>::new();
        for (index, mean) in means.into_iter().enumerate() {
            let depth = (mean.abs() / largest * 32.0).ceil() / 32.0;
            let shade = FAINT.towards(if mean < 0.0 { DAMAGE } else { positive }, depth);
            let (row, col) = (index / board.across(), index % board.across());
            let _ = write!(paths.entry(shade).or_default(), "M{col} {row}h1v1h-1z");
        }
        let (width, height) = self.size();
        let (across, down) = (width / float(board.across()), height / float(board.down()));
        let mut group = Group::new()
            .set("transform", format!("scale({across} {down})"))
            .set("shape-rendering", "crispEdges");
        for (shade, path) in paths {
            group.append(Path::new().set("fill", shade).set("d", path));
        }
        group
    }

    fn plate(self, at: Cell) -> Rectangle {
        let ((x, y), (width, height)) = (self.centre(at), self.plate);
        bar((x - width / 2.0, y - height / 2.0), self.plate, WHITE).set("rx", height / 2.0)
    }

    fn centre(self, (row, col): Cell) -> Pixel {
        let middle = |index: usize, pixels: f64| ((float(index) + 0.5) * pixels).round();
        (middle(col, self.cell.0), middle(row, self.cell.1))
    }

    fn size(self) -> Pixel {
        let grid = self.explanation.grid;
        (self.cell.0 * float(grid.cols()), self.cell.1 * float(grid.rows()))
    }
}
