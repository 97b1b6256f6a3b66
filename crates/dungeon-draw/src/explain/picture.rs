//! An explanation as an SVG heat map.

use dungeon_core::{Grid, Route};
use dungeon_measure::{float, trace::Board};
use dungeon_testkit::study::Cell;
use itertools::{Itertools, iproduct};
use svg::{Document, Node, node::element::Group};

use super::{Explanation, fatal_cell, places};
use crate::canvas::{
    FAINT, INK, MARGIN, Mark, Pixel, bar, heading, largest, line, moved, page, patches, text,
    width_of,
};

const DAMAGE: &str = "#ec7063";
const POTION: &str = "#54a0dc";
const NEED: &str = "#f0b446";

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
pub fn draw(Explanation { grid, route, needs, .. }: &Explanation) -> Document {
    let (rows, cols) = grid.shape();
    let longest = rows.max(cols);
    let cells = |at: Cell| grid[at].into();
    let (size, maps) = if let Some(needs) = needs
        && longest <= NUMBERED
    {
        let numbers = places(grid).flat_map(|at| [cells(at), needs[at]]);
        // Digits are wider than most letters.
        let plate = 1.2 * largest(numbers.map(|number| width_of(&number.to_string()))) + 12.0;
        let height = (320.0 / float(longest)).clamp(48.0, 80.0);
        let size = (height.max(plate + 12.0) * float(cols), height * float(rows));
        let map = Map { grid, route, size, plate: Some(plate) };
        (size, vec![map.draw("Cells", POTION, cells), map.draw("Needs", NEED, |at| needs[at])])
    } else {
        // A thin grid is stretched, or it would be a line.
        let pixels = |count| (800.0 * float(count) / float(longest)).max(60.0);
        let map = Map { grid, route, size: (pixels(cols), pixels(rows)), plate: None };
        let title = if longest <= PATCHES { "Cells" } else { "Cells, averaged over patches" };
        (map.size, vec![map.draw(title, POTION, cells)])
    };

    let left = |index| MARGIN + (size.0 + MARGIN) * float(index);
    let width = left(maps.len()).max(WORDS_WIDTH);
    let title = format!("The least starting health is {}", route.health());
    let ring = if route.health() > 1 { " Ring: one point less dies here." } else { "" };
    let key = format!("{rows}x{cols}. Red: damage. Blue: potions. Line: the route.{ring}");
    let mut page = page(width, TOP + size.1 + MARGIN).add(heading(&title, &key, width));
    for (index, map) in maps.into_iter().enumerate() {
        page.append(moved(map, (left(index), TOP)));
    }
    page
}

/// A way to draw a value for each cell.
struct Map<'a> {
    grid: &'a Grid,
    route: &'a Route,
    size: Pixel,
    /// If the numbers are written, the width of the white plate under each of those on the route.
    /// The line would otherwise cross them out.
    plate: Option<f64>,
}

impl Map<'_> {
    /// The values as colours, the route, and a ring round the cell where it has nothing to spare.
    fn draw(&self, title: &str, positive: &str, value: impl Fn(Cell) -> i64) -> Group {
        let Self { grid, route, size, plate } = *self;
        let middle =
            |index, count, pixels: f64| ((float(index) + 0.5) / float(count) * pixels).round();
        let centre =
            |(row, col)| (middle(col, grid.cols(), size.0), middle(row, grid.rows(), size.1));
        let oval = |at, width: f64| {
            let (x, y) = centre(at);
            bar((x - width / 2.0, y - 13.0), (width, 26.0), "white").set("rx", 13)
        };
        let sample = route.cells().step_by(1 + route.moves().len() / POINTS);
        let path = sample.chain(route.cells().last()).map(centre).collect_vec();
        let mut group = Group::new()
            .add(text(title, (0.0, -10.0), INK))
            .add(bar((0.0, 0.0), size, FAINT))
            .add(self.heat(positive, &value))
            .add(line(&path, INK).set("stroke-width", 2.5).set("stroke-linejoin", "round"));
        if let Some(plate) = plate {
            for at in route.cells() {
                group.append(oval(at, plate).set("stroke", INK));
            }
            for at in places(grid) {
                let (x, y) = centre(at);
                group.append(
                    text(&value(at).to_string(), (x, y + 5.5), INK).set("text-anchor", "middle"),
                );
            }
        }
        if let Some(at) = fatal_cell(route) {
            let ring = oval(at, plate.unwrap_or(26.0));
            group.append(ring.set("style", "fill:none;stroke:#c0182b;stroke-width:4"));
        }
        group
    }

    /// The mean of each patch, from clear at 0 to full colour at the largest, in 32 steps.
    fn heat(&self, positive: &str, value: impl Fn(Cell) -> i64) -> Group {
        let board = Board::new(self.grid, PATCHES, PATCHES);
        let means = board.patches().map(|(rows, cols)| {
            let area = rows.len() * cols.len();
            float(iproduct!(rows, cols).map(&value).sum::<i64>()) / float(area)
        });
        let means = means.collect_vec();
        let deepest = largest(means.iter().map(|mean| mean.abs())).max(f64::MIN_POSITIVE);
        let marks = means.into_iter().map(|mean| {
            let colour = if mean < 0.0 { DAMAGE } else { positive };
            let depth = (mean.abs() / deepest * 32.0).ceil() / 32.0;
            Mark { style: format!("stroke:{colour};stroke-opacity:{depth}"), is_joined: true }
        });
        let patch = (self.size.0 / float(board.across), self.size.1 / float(board.down));
        patches(&marks.collect_vec(), board.across, patch)
            .set("stroke-linecap", "square")
            .set("shape-rendering", "crispEdges")
    }
}
