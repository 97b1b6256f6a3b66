//! What holds for every grid and every input.

use std::{
    io::{Read, repeat},
    sync::mpsc,
    thread,
    time::Duration,
};

use dungeon_io::{Doubt, Format, Grid, ReadError, Reader, write};
use dungeon_testkit::{Pattern, cases::every_grid};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

const FORMATS: [Format; 4] = [Format::Bracketed, Format::Delimited, Format::Judge, Format::Npy];

fn grids() -> impl Strategy<Value = Grid> {
    (1..5_usize, 1..5_usize, select(vec![0..=2, -1000..=1000, i32::MIN..=i32::MAX])).prop_flat_map(
        |(rows, cols, cells)| {
            vec(cells, rows * cols).prop_map(move |cells| Grid::new(rows, cols, cells).unwrap())
        },
    )
}

fn written(grid: &Grid, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(grid, format, &mut bytes).unwrap();
    bytes
}

/// Only a CSV file can raise a doubt, and the setting that the doubt names then opens it.
fn assert_opens_whole(grid: &Grid, format: Format) {
    let bytes = written(grid, format);
    let starts_as_index =
        grid.rows() > 2 && grid.iter_rows().zip(0..).all(|(row, count)| row[0] == count);
    let mut reader = Reader::new();
    for _ in 0..3 {
        let error = match reader.read(&bytes[..]) {
            Ok(input) => return assert_eq!(input.grids, std::slice::from_ref(grid), "{format:?}"),
            Err(error) => error,
        };
        assert_eq!(format, Format::Delimited, "{grid}: {error}");
        reader = match error {
            ReadError::At { doubt: Some(Doubt::Header), .. } => reader.header(false),
            ReadError::At { doubt: Some(Doubt::Format), .. } => reader.format(format),
            ReadError::At { doubt: Some(Doubt::Index), .. } if starts_as_index => {
                reader.index(false)
            }
            error => panic!("{grid}: {error}"),
        };
    }
    panic!("no setting opens {grid}");
}

/// Small counts are what looks most like a header, an index, a size, totals or a long form.
#[test]
fn every_small_grid_opens_whole() {
    let shapes = [(1, 1), (1, 2), (1, 4), (2, 1), (3, 1), (4, 1), (6, 1), (2, 2), (2, 3), (3, 2)];
    let every = shapes.into_iter().flat_map(|(rows, cols)| every_grid(rows, cols, &[-1, 0, 1, 2]));
    let lookalikes = [
        Grid::from_fn(70, 5, |row, col| i32::try_from(row + col).unwrap()),
        Grid::from_rows([[0, 0, -4], [0, 1, 7], [1, 0, 9], [1, 1, -20]]),
        Grid::from_rows([[-4, 7, 3], [9, -2, 7], [5, 5, 10]]),
    ];
    for grid in every.chain(lookalikes.map(Result::unwrap)) {
        for format in FORMATS {
            assert_opens_whole(&grid, format);
        }
    }
}

#[test]
fn every_pattern_opens_whole() {
    let sides = [1, 2, 3, 4, 70];
    let shapes = sides.map(|rows| sides.map(|cols| (rows, cols))).concat();
    for &pattern in Pattern::ALL {
        for (&(rows, cols), seed) in shapes.iter().cycle().zip(0..100) {
            for format in FORMATS {
                assert_opens_whole(&pattern.grid(rows, cols, seed).unwrap(), format);
            }
        }
    }
}

#[test]
fn a_view_is_written_as_its_cells() {
    let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]).unwrap();
    let mut bytes = Vec::new();
    write(grid.view().part(0..2, 1..3), Format::Delimited, &mut bytes).unwrap();
    assert_eq!(bytes, b"2,3\n5,6\n");
}

#[test]
fn a_long_text_is_decoded_whole() {
    // Characters of three bytes, and of two units, lie across every chunk's end.
    let text = format!("\u{feff}# 🐉\n{}", "−4,−17\n# 🐉\n".repeat(9000));
    let damaged = [text.as_bytes(), b"# H\xf6hle"].concat();
    for bytes in [damaged, text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let input = Reader::new().format(Format::Delimited).read(&bytes[..]).unwrap();
        assert!(input.grids == [Grid::new(9000, 2, [-4, -17].repeat(9000)).unwrap()]);
    }
}

fn read_every_way(bytes: &[u8]) {
    let readers = [
        Reader::new(),
        Reader::new().header(true),
        Reader::new().header(false),
        Reader::new().index(true),
    ];
    for reader in readers.into_iter().chain(FORMATS.map(|format| Reader::new().format(format))) {
        match reader.max_memory(1 << 20).read(bytes) {
            Ok(input) => assert!(!input.grids.is_empty()),
            Err(error) => assert_eq!(error.to_string().lines().count(), 1, "{error}"),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(grid in grids(), format in select(&FORMATS[..])) {
        assert_opens_whole(&grid, format);
    }

    #[test]
    fn arbitrary_bytes_never_panic(bytes in vec(any::<u8>(), 0..60)) {
        read_every_way(&bytes);
    }

    #[test]
    fn likely_text_never_panics(text in r#"([0-3]|[-−,;\t\n\r \u{a0}\u{feff}"\#./*\[\]{}()aé|│:\\\u{2028}]|\(K\)|\(P\)|000|\n|,){0,30}"#) {
        read_every_way(text.as_bytes());
    }

    #[test]
    fn damaged_files_never_panic(grid in grids(), format in select(&FORMATS[..]), at: Index, byte: u8, cut: Index) {
        let mut bytes = written(&grid, format);
        read_every_way(&bytes[..cut.index(bytes.len())]);
        *at.get_mut(&mut bytes) = byte;
        read_every_way(&bytes);
    }
}

#[test]
fn the_limit_bounds_the_input_and_the_cells() {
    let reader = Reader::new().max_memory(100_000);
    let is_too_large =
        |source: &mut dyn Read| matches!(reader.read(source), Err(ReadError::TooLarge { .. }));
    assert!(is_too_large(&mut repeat(b'1').take(1 << 26)));
    let many = reader.read("[[0]]\n".repeat(10_000).as_bytes()).unwrap_err();
    assert!(many.to_string().contains("more than the memory limit"), "{many}");
    // Each of these bytes is no UTF-8, and decodes to three.
    assert!(is_too_large(&mut repeat(0xf6).take(40_000).chain(&b"\n-1,2"[..])));
    for format in FORMATS {
        let zeros = |cols| written(&Grid::new(100, cols, vec![0; 100 * cols]).unwrap(), format);
        assert!(is_too_large(&mut &zeros(251)[..]));
        assert!(reader.read(&zeros(250)[..]).is_ok());
    }
}

#[test]
fn a_refusal_names_a_limit_that_is_enough() {
    let zeros = Grid::new(30, 1024, vec![0; 30 * 1024]).unwrap();
    let files = FORMATS.map(|format| written(&zeros, format));
    for bytes in files.into_iter().chain(["[[0]]\n".repeat(1000).into()]) {
        let read = |limit| Reader::new().max_memory(limit).read(&bytes[..]);
        let Err(ReadError::TooLarge { enough: Some(enough), .. }) = read(20_000) else { panic!() };
        read(enough).unwrap();
    }
}

#[test]
fn a_tiny_grid_counts_for_all_that_it_takes() {
    let read = |limit| Reader::new().max_memory(limit).read("[[0]]\n".repeat(1000).as_bytes());
    assert!(matches!(read(79_000), Err(ReadError::TooLarge { .. })));
    assert_eq!(read(90_000).unwrap().grids.len(), 1000);
}

/// Were any of these quadratic, it would take minutes. The deadline only keeps that from hanging.
#[test]
fn long_runs_of_one_thing_are_refused() {
    let (sender, receiver) = mpsc::channel();
    let cases = [
        "[", "{", "(", "[a", "[1]", "/* [", "[\"\\\"", "a [] ", "title\n", "title\r", "\"\n",
        ",\"a", "#", "[1;", "[vec ", "{\"a\":", "(int ", " **", "1\n#a\n#", "(1 ", "[1,2] ",
        "-- --\n",
    ];
    // The first marks of a run after a grid are harmless, and its end is not.
    let text = |unit: &str| match unit {
        " **" => format!("g = [[1]]{} x", unit.repeat(300_000)),
        _ => unit.repeat(300_000),
    };
    let read = move |unit: &str| Reader::new().read(text(unit).as_bytes());
    thread::spawn(move || cases.iter().try_for_each(|unit| sender.send(read(unit)).ok()));
    for unit in cases {
        let error = receiver.recv_timeout(Duration::from_secs(100)).expect(unit).expect_err(unit);
        assert!(matches!(error, ReadError::At { .. }), "{unit}: {error}");
    }
}
