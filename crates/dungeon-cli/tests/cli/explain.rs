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

#[test]
fn json_has_the_needs_the_route_and_the_healths() {
    assert_eq!(
        dungeon_in(".".as_ref(), &["explain", "--json"], &format!("{EXAMPLE}\n[[4]]")).ok(),
        concat!(
            r#"{"min_health":7,"rows":3,"cols":3,"route":"RRDD","healths":[5,2,5,6,1],"#,
            r#""needs":[[7,5,2],[6,11,5],[1,1,6]]}"#,
            "\n",
            r#"{"min_health":1,"rows":1,"cols":1,"route":"","healths":[5],"needs":[[1]]}"#,
            "\n"
        )
    );
    let grid = dungeon(&["gen", "50x200"]).ok();
    let json: serde_json::Value =
        serde_json::from_str(&dungeon(&["explain", &grid, "--json"]).ok()).unwrap();
    assert!(json["needs"][0][0] == json["min_health"] && json["needs"][49][199].is_i64());
    dungeon_in(".".as_ref(), &["explain", "--json", "--max-memory", "120k"], &grid)
        .refused("the table for --json needs");
}

#[test]
fn strategies_are_watched_at_work() {
    let args = ["explain", EXAMPLE, "--json", "--route", "-s", "rolling,table"];
    let json: serde_json::Value = serde_json::from_str(&dungeon(&args).ok()).unwrap();
    let counts = |index: usize| {
        ["cells_read", "read_again", "never_read"].map(|field| &json["strategies"][index][field])
    };
    assert_eq!(counts(0), [9, 0, 0]);
    // The route is played once more, for its healths.
    assert_eq!(counts(1), [14, 5, 0]);
    dungeon(&["explain", EXAMPLE, "--route", "-s", "rolling"]).refused("gives no route");
}

#[test]
fn each_strategy_gets_a_panel_in_a_bounded_picture() {
    let folder = tempfile::tempdir().unwrap();
    let most = ["memo,diagonal,bisect,checkpoint:k=2"; 6].join(",");
    for (size, names) in
        [("1", "bisect"), ("1x9000", &most), ("9000x2", "memo,bisect"), ("200", &most)]
    {
        dungeon_in(folder.path(), &["gen", size, "-o", "a.npy"], "").ok();
        dungeon_in(folder.path(), &["explain", "a.npy", "-s", names, "--svg", "a.svg"], "").ok();
        let texts = svg_texts(&folder.path().join("a.svg"));
        let figures = texts.iter().filter(|text| text.starts_with("reads "));
        assert_eq!(figures.count(), names.split(',').count(), "{texts:?}");
        assert!(texts.contains(&"bisect".into()), "{texts:?}");
        assert!(folder.path().join("a.svg").metadata().unwrap().len() < 1_000_000);
    }
    dungeon_in(folder.path(), &["explain", "a.npy", "-s", &(most + ",simd"), "--svg", "a.svg"], "")
        .refused("at most 24");
}
