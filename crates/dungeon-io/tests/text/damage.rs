//! A damaged file gives the right grids or a refusal, wherever the damage can be seen at all.

use dungeon_io::{ReadError, Reader};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

/// What stands before the rows, before a row, between cells, after a row, and after the rows.
/// `R` and `C` are the size, and `N` numbers a row.
const FORMS: [[&str; 5]; 15] = [
    ["", "", ",", "", ""],
    ["", "", ";", "", ""],
    ["", "", "\t", "", ""],
    ["", "", " ", "", ""],
    ["", "\"", "\",\"", "\"", ""],
    ["", "| ", " | ", " |", ""],
    ["R C\n", "", " ", "", ""],
    ["1\nR C\n", "", " ", "", ""],
    ["[\n", "[", ", ", "],", "]"],
    ["g = np.array([\n", "[", " ", "]", "])"],
    ["{\"grid\": [\n", "[", ",", "],", "]}"],
    ["[\n", "", " ", ";", "]"],
    ["", "[", ", ", "]", ""],
    // A grid of one row on each line.
    ["", "[[", ",", "]]", ""],
    ["", "{\"id\": N, \"grid\": [[", ",", "]]}", ""],
];

/// None is a number or only space, since that would make a sound file of another grid.
const JUNK: &str = r"#[A-Z]{1,5}[!?]?|#[a-z]{1,3}|#[0-9]|#{2,4}|null|None|NaN|true|oops|Err:502|Error: x|x y|\?+|-{1,3}|\.\.\.|1\.5|2x|é";

#[derive(Clone, Copy, Debug)]
enum Damage {
    Cell,
    EveryCell,
    Line,
    Prefix(&'static str),
}

fn damages() -> impl Strategy<Value = Damage> {
    let prefixes = select(vec!["#", "# ", "// ", "\"", "x", "2 * ", "[", "]"]);
    prop_oneof![
        Just(Damage::Cell),
        Just(Damage::EveryCell),
        Just(Damage::Line),
        prefixes.prop_map(Damage::Prefix)
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damage_never_gives_another_grid(
        rows in (1..4_usize).prop_flat_map(|cols| vec(vec(-20..20, cols), 2..5)),
        [top, left, between, right, bottom] in select(&FORMS[..]),
        (damage, junk, row, col) in (damages(), JUNK, any::<Index>(), any::<Index>()),
    ) {
        let top = top.replace('R', &rows.len().to_string()).replace('C', &rows[0].len().to_string());
        let line = |n: usize, cells: &[String]| left.replace('N', &n.to_string()) + &cells.join(between) + right;
        let read = |lines: &[String]| {
            let text = format!("{top}{}\n{bottom}", lines.join("\n"));
            (Reader::new().read(text.as_bytes()), text)
        };
        let mut rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(i32::to_string).collect()).collect();
        let mut lines: Vec<_> = rows.iter().enumerate().map(|(n, cells)| line(n, cells)).collect();
        // A few sound files are ambiguous. Proptest fails if it must discard too many.
        let (sound, text) = read(&lines);
        prop_assume!(!matches!(sound, Err(ReadError::At { doubt: Some(_), .. })));
        let sound = sound.map_err(|error| TestCaseError::fail(format!("{text}: {error}")))?;
        let cells = sound.grids.iter().flat_map(|grid| grid.iter_rows().flatten().map(i32::to_string));
        prop_assert_eq!(cells.collect::<Vec<_>>(), rows.concat(), "{}", text);

        // In a drawn table, a line of dashes is a rule.
        prop_assume!(left != "| " || !junk.starts_with('-'));
        let row = row.index(rows.len());
        match damage {
            Damage::Cell => col.get_mut(&mut rows[row]).clone_from(&junk),
            _ => rows[row].fill(junk.clone()),
        }
        lines[row] = match damage {
            Damage::Line => junk,
            Damage::Prefix(prefix) => format!("{prefix}{}", lines[row]),
            _ => line(row, &rows[row]),
        };
        // A row that has become a remark, or a first row that has become a heading, leaves a sound
        // file of the other rows.
        let is_heading = row == 0 && top.is_empty() && !left.contains("[[") && !left.contains('{') && is_heading(&lines[row]);
        let is_banner = left.contains("[[") && lines[row].chars().all(|char| char == '#');
        let may_vanish = is_heading || is_banner || is_remark(&lines[row]);
        let others = [&lines[..row], &lines[row + 1..]].concat();
        let other = read(&others).0.ok();
        match read(&lines) {
            (Ok(input), text) => {
                let is_unseen = may_vanish && other.is_none_or(|other| other.grids == input.grids);
                prop_assert!(input.grids == sound.grids || is_unseen, "{text}");
            }
            (Err(error), text) => {
                let lines = 1..=text.lines().count() + 1;
                let has_place = matches!(error, ReadError::At { line, .. } if lines.contains(&line));
                prop_assert!(has_place, "{text}: {error}");
            }
        }
    }
}

fn is_remark(line: &str) -> bool {
    let is_text =
        |text: &str| text.starts_with(|char: char| " -[{".contains(char) || char.is_lowercase());
    line.starts_with("//") || line.strip_prefix('#').is_some_and(is_text)
}

/// Whether the line has no number, and has a name or is an underline.
fn is_heading(line: &str) -> bool {
    let has_number = line
        .split([',', ';', '\t', ' ', '|'])
        .any(|field| field.trim_matches('"').parse::<i32>().is_ok());
    !has_number && (line.contains(char::is_alphanumeric) || line.contains("---"))
}

#[test]
fn a_file_that_states_its_extent_is_refused_wherever_it_is_cut() {
    for text in [
        "2 3\n-4 7 2\n9 -20 6",
        "1\n3 2\n-4 7\n9 -20\n1 6",
        "2\n2 2\n1 7\n9 -20\n1 2\n1 6",
        "3\n-4 7 2\n9 -20 6\n1 2 3",
        "[[-4,7,2],[9,-20,-6]]",
        "g = np.array([[-4, 7], [9, -20]])",
        "{\"grid\": [[-4,7],[9,-20]], \"id\": 1}",
    ] {
        assert!(Reader::new().read(text.as_bytes()).is_ok(), "{text}");
        for cut in (1..text.len()).map(|len| &text[..len]) {
            // One or two numbers, each on its own line, are a sound column.
            let is_column = cut.lines().count() < 3
                && cut.lines().all(|line| line.trim().parse::<i32>().is_ok());
            assert!(is_column || Reader::new().read(cut.as_bytes()).is_err(), "{cut}");
        }
    }
}
