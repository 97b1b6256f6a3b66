//! The ratios of `docs/performance.md`, as one table. The two sides of a ratio take turns, and
//! every answer is checked. An argument picks the grids whose names hold it, such as `1000x1000`.

use std::{env, error::Error, fs, hint::black_box, time::Duration};

use dungeon_benches::{CASES, carried, textbook};
use dungeon_checkpoint::{Checkpoint, route_in_bands};
use dungeon_core::{GridView, Health, Router, Solver, survives};
use dungeon_io::{Bands, Format, Reader};
use dungeon_measure::{
    float,
    timing::{Timed, Times, race, timed},
};
use dungeon_rolling::{Hirschberg, Rolling};
use dungeon_simd::{BandStream, Simd};
use dungeon_squeeze::Squeeze;
use dungeon_testkit::Pattern;
use dungeon_wavefront::Wavefront;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const BUDGET: Duration = Duration::from_secs(2);

/// Sides within the judge's limit, and on both sides of the sweep's own limits.
const SMALL_SIDES: [usize; 11] = [3, 8, 12, 16, 24, 31, 32, 48, 64, 100, 200];

fn main() -> Result {
    let word = env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    println!("| grid | timed | median | against | speed ratio |\n|---|---|---|---|---|");
    for (pattern, rows, cols) in CASES {
        let name = format!("{pattern}/{rows}x{cols}");
        if name.contains(&word) {
            from_rows(&name, pattern, rows, cols)?;
        }
    }
    for rows in SMALL_SIDES {
        for cols in SMALL_SIDES {
            let name = format!("small/{rows}x{cols}");
            if name.contains(&word) {
                small(&name, rows, cols)?;
            }
        }
    }
    for pattern in [Pattern::Uniform, Pattern::Mixed] {
        let name = format!("unseen/{pattern}/2000x2000");
        if name.contains(&word) {
            unseen(&name, pattern, 2000)?;
        }
    }
    for format in [Format::Delimited, Format::Judge, Format::Bracketed, Format::Npy] {
        let name = format!("file/{format:?}/4000x4000").to_lowercase();
        if name.contains(&word) {
            from_a_file(&name, format, 4000)?;
        }
    }
    Ok(())
}

fn print(grid: &str, name: &str, own: &Times, against: &str, other: &Times) {
    let median = Duration::from_secs_f64(own.median() / 1e9);
    println!("| {grid} | {name} | {median:.2?} | {against} | {} |", own.speed_over(other));
}

fn faster<'a>(one: &'a Times, other: &'a Times) -> &'a Times {
    if one.speed_over(other).median > 1.0 { one } else { other }
}

fn checked<'a>(answer: Health, solve: impl Fn() -> Result<Health> + 'a) -> Timed<'a> {
    timed(move || assert_eq!(solve().expect("the grid is sound"), answer))
}

/// Every run starts from a caller's `Vec<Vec<i32>>`.
fn from_rows(name: &str, pattern: Pattern, rows: usize, cols: usize) -> Result {
    let nest = |pattern: Pattern| -> Result<(Vec<Vec<i32>>, Health)> {
        let grid = pattern.grid(rows, cols, 1)?;
        let answer = Rolling.min_health(&grid);
        assert!(survives(&grid, answer) && !survives(&grid, answer - 1));
        Ok((grid.iter_rows().map(Vec::from).collect(), answer))
    };
    let (nested, answer) = nest(pattern)?;
    // The plain loops hold needs in 32 bits, so they always get cells that suit them.
    let (tame, tame_answer) = nest(Pattern::Mixed)?;
    let flat = nested.concat();
    let view = || GridView::from_vecs(black_box(&nested));
    let simd = || checked(answer, || Ok(Simd.calculate_minimum_hp(black_box(&nested))?));
    let budget = BUDGET + Duration::from_secs_f64(float(rows * cols) / 32e6);

    let entries = &mut [
        simd(),
        checked(tame_answer, || Ok(textbook(black_box(&tame)))),
        checked(tame_answer, || Ok(carried(black_box(&tame)))),
        timed(|| black_box(&flat).iter().copied().fold(0, i32::wrapping_add)),
    ];
    let times = race(budget, entries);
    print(name, "simd", &times[0], "plain", faster(&times[1], &times[2]));
    print(name, "simd", &times[0], "sum", &times[3]);

    // These have races of their own, since threads disturb their neighbours.
    let wavefront = checked(answer, || Ok(Wavefront::default().calculate_minimum_hp(&nested)?));
    let route = checked(answer, || Ok(Checkpoint::default().route_of(view()?).health()));
    let times = race(budget, &mut [simd(), wavefront, route]);
    print(name, "wavefront", &times[1], "simd", &times[0]);
    print(name, "checkpoint's route", &times[2], "simd", &times[0]);

    let rolling = checked(answer, || Ok(Rolling.min_health_of(view()?)));
    let route = checked(answer, || Ok(Hirschberg.route_of(view()?).health()));
    let times = race(BUDGET / 2, &mut [rolling, route]);
    print(name, "hirschberg's route", &times[1], "rolling", &times[0]);
    Ok(())
}

/// Each run gets another grid, or the CPU would learn the branches of the plain loop by heart.
fn small(name: &str, rows: usize, cols: usize) -> Result {
    let mut grids = Vec::new();
    for seed in (0..).take((100_000 / (rows * cols)).max(4)) {
        let grid = Pattern::Mixed.grid(rows, cols, seed)?;
        let nested: Vec<_> = grid.iter_rows().map(Vec::from).collect();
        grids.push((nested, Rolling.min_health(&grid)));
    }
    let in_turn = |solve: fn(&[Vec<i32>]) -> Health| {
        let mut grids = grids.iter().cycle();
        timed(move || {
            let (nested, answer) = grids.next().expect("there are grids");
            assert_eq!(solve(black_box(nested)), *answer);
        })
    };
    let simd = in_turn(|nested| Simd.calculate_minimum_hp(nested).expect("the grid is sound"));
    let times = race(BUDGET / 8, &mut [simd, in_turn(textbook), in_turn(carried)]);
    print(name, "simd", &times[0], "plain", faster(&times[1], &times[2]));
    Ok(())
}

/// Each run gets another grid, or `Squeeze` would find its few cells in cache.
fn unseen(name: &str, pattern: Pattern, side: usize) -> Result {
    // These cells are drawn independently, so any run of them is a grid of the pattern.
    let cells: Vec<_> = pattern.cells(25 * side, side, 1).collect();
    let next = || {
        let start = fastrand::usize(..cells.len() - side * side);
        GridView::new(side, side, &cells[start..][..side * side])
    };
    let grid = next()?;
    assert_eq!(Squeeze.min_health_of(grid), Simd.min_health_of(grid));
    let squeeze = timed(|| next().map(|grid| Squeeze.min_health_of(grid)));
    let simd = timed(|| next().map(|grid| Simd.min_health_of(grid)));
    let times = race(BUDGET, &mut [squeeze, simd]);
    print(name, "squeeze", &times[0], "simd", &times[1]);
    Ok(())
}

/// What `dungeon solve` does with a file in the page cache, against only reading its bytes.
fn from_a_file(name: &str, format: Format, side: usize) -> Result {
    let (grid, mut bytes) = (Pattern::Mixed.grid(side, side, 1)?, Vec::new());
    dungeon_io::write(&grid, format, &mut bytes)?;
    let (answer, file) = (Rolling.min_health(&grid), tempfile::NamedTempFile::new()?);
    fs::write(&file, bytes)?;

    let bands = || Result::Ok(Bands::new(fs::File::open(&file)?)?);
    let solve = || {
        if format != Format::Npy {
            return Ok(Wavefront::default().min_health(&Reader::new().read_file(&file)?.grids[0]));
        }
        let (mut bands, mut stream) = (bands()?, BandStream::new());
        while let Some(band) = bands.next_band()? {
            stream.push(band)?;
        }
        Ok(stream.min_health()?)
    };
    let times = race(BUDGET, &mut [checked(answer, solve), timed(|| fs::read(&file))]);
    print(name, "solving", &times[0], "reading", &times[1]);
    if format == Format::Npy {
        let route = checked(answer, || Ok(route_in_bands(&mut bands()?, 40_000_000)?.health()));
        let times = race(BUDGET, &mut [route, checked(answer, solve)]);
        print(name, "the route in 40 MB", &times[0], "solving", &times[1]);
    }
    Ok(())
}
