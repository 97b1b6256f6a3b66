use crate::{EXAMPLE, dungeon, dungeon_in, svg_texts};

#[test]
fn it_names_the_first_cell_where_a_point_less_kills() {
    let text = dungeon(&["explain", "[[-1,-2,5,-5]]"]).ok();
    assert!(text.contains("Starting with 3, he would die at row 1, column 2."), "{text}");
    assert!(dungeon(&["explain", "[[5,-5]]"]).ok().contains("dead before the first cell"));
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn a_small_picture_has_its_numbers() {
    let folder = tempfile::tempdir().unwrap();
    dungeon_in(folder.path(), &["explain", EXAMPLE, "--svg", "a.svg"], "").ok();
    let texts = svg_texts(&folder.path().join("a.svg")).join(" ");
    assert!(texts.ends_with("Cells -2 -3 3 -5 -10 1 10 30 -5 Needs 7 5 2 6 11 5 1 1 6"), "{texts}");
    dungeon_in(folder.path(), &["explain", "--svg", "b.svg"], "[[1]]\n[[2]]")
        .refused("holds 2 grids");
    dungeon_in(folder.path(), &["explain", EXAMPLE, "--svg", "b.png"], "")
        .refused("must end in .svg");
}

#[test]
fn a_large_grid_gets_a_summary_and_a_bounded_picture() {
    let folder = tempfile::tempdir().unwrap();
    for size in ["900", "1x300000", "200000x2", "30"] {
        dungeon_in(folder.path(), &["gen", size, "--pattern", "full", "-o", "a.npy"], "").ok();
        let text = dungeon_in(folder.path(), &["explain", "a.npy", "--svg", "a.svg"], "").ok();
        assert!(text.contains("too large to show") && text.lines().count() < 10, "{text}");
        assert!(text.lines().all(|line| line.len() <= 100), "{text}");
        assert!(svg_texts(&folder.path().join("a.svg")).len() < 10);
        assert!(folder.path().join("a.svg").metadata().unwrap().len() < 1_000_000);
    }
}
