//! What stands round the cells of a table is skipped for certain, or else it is refused.

use dungeon_io::{Format, Reader};

use crate::read::{
    GRID, assert_all_give_the_grid, assert_noted, assert_read, assert_refused, read, read_with,
};

const INDEX: &str = "skipped the first column as an index";

fn assert_all_refused(texts: &[&str], why: &str) {
    assert_refused(&texts.iter().map(|&text| (text, why)).collect::<Vec<_>>());
}

#[test]
fn remarks_and_empty_rows_may_stand_anywhere() {
    assert_all_give_the_grid(&[
        "# level 1\n-4 7 2\n\n9 -20 -6",
        "## Level\n#\n# -----\n-4,7,2\n9,-20,-6\n# end",
        "-4,7,2\n# 1,2,3\n9,-20,-6\n#-1,2,3",
        "2 3\n-4 7 2\n# 1 2 3\n9 -20 -6",
        "|-4|7|2|\n| | | |\n|9|-20|-6|",
        "-4,7,2\n,,\n9,-20,-6",
    ]);
}

#[test]
fn titles_a_header_and_an_index_are_noted() {
    assert_noted(&[
        ("Level 3; hard [v2],,\n\na,b,c\n-4,7,2\n9,-20,-6", "line 3 as a header: `a,b,c`"),
        ("Level 3\n-------\n-4 7 2\n9 -20 -6", "line 1 as a title: `Level 3`"),
        ("The third and last level\nInput:\n-4 7 2\n9 -20 -6", "line 2 as a title"),
        ("A =\n\n -4 7 2\n 9 -20 -6", "line 1 as a title"),
        ("sep=;\n-4;7;2\n9;-20;-6", "line 1 as a title"),
        ("hp (a),\"b, c\",d [e]\n-4,7,2\n9,-20,-6", "line 1 as a header"),
        ("a b c\n--- --- ---\n-4 7 2\n9 -20 -6", "line 1 as a header"),
        (",0,1,2\n0,-4,7,2\n5,9,-20,-6", INDEX),
        (",1,2,3\n1,-4,7,2\n2,9,-20,-6", INDEX),
        ("\"\",a,b,c\nx,-4,7,2\ny,9,-20,-6", INDEX),
        ("\ta\tb\tc\n0\t-4\t7\t2\n1\t9\t-20\t-6", INDEX),
        ("name,a,b,c\nx,-4,7,2\ny,9,-20,-6", INDEX),
        ("a,b,c\nx,-4,7,2\ny,9,-20,-6", INDEX),
    ]);
    let input = Reader::new().read(("title\n".repeat(100) + "-1,2").as_bytes()).unwrap();
    assert_eq!(input.notes.len(), 8);
}

#[test]
fn labels_may_hold_anything() {
    assert_noted(&[
        ("\"a\n1\",\"b \"\"\n2\",c\n-4,7,2\n9,-20,-6", "line 1 as a header"),
        ("hp [0;9],b,c\n-4,7,2\n9,-20,-6", "as a header"),
        ("5\" tiles,\"by Ann,\n-4,7,2\n9,-20,-6", "line 1 as a title"),
        (",a,b,c\n\"x\n1,2,3,4\n\",-4,7,2\ny,9,-20,-6", INDEX),
        (",a,b,c\nrow[0],-4,7,2\nrow{1},9,-20,-6", INDEX),
        (",[0],[1],[2]\n[0],-4,7,2\n[1],9,-20,-6", INDEX),
        (",a,b,c\n\"x,-4,7,2\n\"y\",9,-20,-6", INDEX),
        ("room,a,b,c\n#1,-4,7,2\n#2,9,-20,-6", INDEX),
        (",a,b,c\n#north hall,-4,7,2\n#south,9,-20,-6", INDEX),
    ]);
}

#[test]
fn a_spreadsheets_error_is_no_remark() {
    for error in ["#SPILL!", "#WERT!", "#ИМЯ?", "#¡DIV/0!", "#N/D", "#NV", "###"] {
        let why = &*format!("`{error}` is not a number");
        for row in ["-1,-1\nE,-9\n-1,-1", "E -9\n-1 -1", "-1\nE\n-1", "E,E\n-1,-1", "2 1\nE\n-1"] {
            assert_refused(&[(&row.replace('E', error), why)]);
        }
        assert_refused(&[(&format!("[[1, {error},\n 3]]"), "is not a number")]);
    }
}

#[test]
fn a_header_in_a_remark_is_the_header() {
    for text in [
        "# a,b,c\n-4,7,2\n9,-20,-6",
        "#a,b,c\n-4,7,2\n9,-20,-6",
        "# a,b,c\n-4 7 2\n9 -20 -6",
        "# the last years\n2020,2021,2022\n-4,7,2\n9,-20,-6",
    ] {
        assert!(read_with(&Reader::new().header(true), text).starts_with(GRID), "{text}");
    }
}

#[test]
fn a_column_that_may_be_an_index_is_settled_by_the_caller() {
    for (above, [first, second]) in [
        ("level,a,b,c", [1, 2]),
        ("#,a,b,c", [1, 2]),
        ("a,b,c,d", [0, 1]),
        ("year,north,east,south", [2010, 2015]),
        ("n,a,b,c", [17, 4]),
        ("a,b,c", [5, 7]),
        ("Level three", [1, 2]),
    ] {
        let text = format!("{above}\n{first},-4,7,2\n{second},9,-20,-6");
        assert_refused(&[(&text, "line 2, column 1"), (&text, "[Index]")]);
        assert!(read_with(&Reader::new().index(true), &text).starts_with(GRID), "{text}");
        let cells = format!("[[{first},-4,7,2],[{second},9,-20,-6]]");
        assert!(read_with(&Reader::new().index(false), &text).starts_with(&cells), "{text}");
    }
    let short = "a,b,c\n1,-4,7,2\n2,9,-20,-6";
    assert!(read_with(&Reader::new().header(true), short).starts_with(GRID));
    assert!(read_with(&Reader::new().header(false), short).starts_with("[[1,-4,7,2],"));
    assert!(read("a,b,c\n1,2,3\n4,5,6\n7,8,9").starts_with("[[1,2,3],[4,5,6],[7,8,9]]"));
}

#[test]
fn a_count_from_zero_may_be_an_index_even_with_no_header() {
    for text in ["0,5\n1,6\n2,7", "0 5\n1 6\n2 7", "# the third level\n0\t5\n1\t6\n2\t7"] {
        assert_refused(&[(text, "[Index]")]);
        assert!(read_with(&Reader::new().header(false), text).contains("[Index]"), "{text}");
        assert_eq!(read_with(&Reader::new().index(false), text), "[[0,5],[1,6],[2,7]]");
        assert!(read_with(&Reader::new().index(true), text).starts_with("[[5],[6],[7]]"));
    }
    assert_read(&[
        ("0,5\n1,6", "[[0,5],[1,6]]"),
        ("1,5\n2,6\n3,7", "[[1,5],[2,6],[3,7]]"),
        ("0,5\n1,6\n2,7\n4,8", "[[0,5],[1,6],[2,7],[4,8]]"),
        ("0\n1\n2", "[[0],[1],[2]]"),
    ]);
}

#[test]
fn a_remark_that_may_name_the_columns_raises_the_doubts_of_a_header() {
    for text in [
        "# row a b c\n0 -4 7 2\n1 9 -20 -6",
        "# saved today\n# row,a,b,c\n1,-4,7,2\n2,9,-20,-6",
        "# row a b c\n1.0e+00 -4 7 2\n2.0e+00 9 -20 -6",
        "#row,a,b,c\n1 -4 7 2\n2 9 -20 -6",
        "# row,0,1,2\n\n1,-4,7,2\n2,9,-20,-6",
        "# row 0 1 2\n1,-4,7,2\n2,9,-20,-6",
        "# a b c\n1 -4 7 2\n2 9 -20 -6",
        "# row no;a;b;c\n1 -4 7 2\n2 9 -20 -6",
        "# row number a b c\n1 -4 7 2\n2 9 -20 -6",
        "# row a b c\n# ---------\n1 -4 7 2\n2 9 -20 -6",
    ] {
        assert_refused(&[(text, "[Index]")]);
        assert!(read_with(&Reader::new().index(true), text).starts_with(GRID), "{text}");
        assert!(read_with(&Reader::new().index(false), text).ends_with(",9,-20,-6]]"), "{text}");
    }
    assert_refused(&[
        ("# year a b\n2010 -4 7\n2015 9 -2\n2020 1 1", "[Index]"),
        ("# row a b\n0 -4 7", "[Index]"),
        ("# a b total\n-4 7 3\n9 -2 7", "may hold totals"),
    ]);
    assert_read(&[
        ("# level 3\n1 -4 7\n2 9 -2\n3 1 1", "[[1,-4,7],[2,9,-2],[3,1,1]]"),
        ("# my small level\n5 -4 7\n2 9 -2\n3 1 1", "[[5,-4,7],[2,9,-2],[3,1,1]]"),
        ("# a b c\n-4 7 2\n9 -20 -6", GRID),
    ]);
}

#[test]
fn a_table_with_a_line_for_each_cell_is_refused() {
    let texts = [
        "x,y,value\n0,0,-4\n0,1,7\n1,0,9\n1,1,-20",
        "x,y,value\n10,0,-4\n0,10,7",
        "# row col hp\n0 0 -4\n0 1 7\n0 2 9",
        ",i,j,cell\n0,0,0,-4\n1,0,1,7",
        "x,y,z\n0,0,-4\n0,1,7\n1,0,9\n1,1,-20",
        "Var1,Var2,Freq\n1,1,-4\n2,1,9\n1,2,7\n2,2,-20\n1,3,2\n2,3,-6",
        "value,x,y\n-4,0,0\n7,0,1",
        "x,y,value,kind\n0,0,-4,7\n0,1,7,7",
        "h,lat,lon\n-4,0,0\n7,0,1\n9,1,0\n-20,1,1",
        ",lat,lon,h\n3,1,1,-20\n0,0,0,-4\n1,0,1,7\n2,1,0,9",
    ];
    assert_all_refused(&texts, "a line for each cell");
    for reader in [Reader::new().index(true), Reader::new().index(false)] {
        assert!(read_with(&reader, texts[0]).contains("a line for each cell"));
    }
    assert_noted(&[("x,y,z\n-4,7,2\n9,-20,-6", "header"), ("i,j,k\n-4,7,2\n9,-20,-6", "header")]);
    assert_noted(&[("name,x,y,z\nnorth,-4,7,2\nsouth,9,-20,-6", INDEX)]);
    assert!(read("name,x,y\nnorth,-4,7\nsouth,9,-20").starts_with("[[-4,7],[9,-20]]"));
    let twice = "a,b,c\n-1,0,-4\n-1,0,7\n0,1,9\n0,1,-2";
    assert!(read(twice).starts_with("[[-1,0,-4],"));
    assert_read(&[("0,0,-4\n0,1,7\n1,0,9\n1,1,-2", "[[0,0,-4],[0,1,7],[1,0,9],[1,1,-2]]")]);
}

#[test]
fn totals_and_a_further_index_are_refused() {
    let texts = [
        "a,b\n-4,7\n9,-2\n5,5",
        ",a,b\nx,-4,7\ny,9,-2\nGesamt,5,5",
        ",a,b,Summe\nx,-4,7,3\ny,9,-2,7",
        ",a,b\nTotal,5,5\nx,-4,7\ny,9,-2",
        ",Total,a,b\nx,3,-4,7\ny,7,9,-2",
        ",a,b\nx,-4,8\ny,8,-2\nAvg,2,3",
        "name,room_id,a\nx,17,-4\ny,23,9",
        ",Unnamed: 0,a\n0,0,-4\n1,1,9",
        "a,b,level\n-4,7,1\n9,-2,2\n3,3,3",
    ];
    assert_all_refused(&texts, "may hold totals or an index");
    assert_read(&[("-4,7\n9,-2\n5,5", "[[-4,7],[9,-2],[5,5]]")]);
    assert!(read(",0,1,2\n0,-4,7,3\n1,9,-2,7").starts_with("[[-4,7,3],[9,-2,7]]"));
}

#[test]
fn a_header_must_fit_the_rows() {
    let texts = ["a,b,c\n1,2,\n3,4,", "a,b,c\n,-2,-3\n,-5,-1", "a,b,c\n-4,7", ",,a\n0,0,-4\n0,1,9"];
    assert_all_refused(&texts, "line 1, column 1");
    assert_all_refused(&["n,a,b\nnorth,x,x\nsouth,1,2", "a,b\noops\n1,2"], "line 2");
}

#[test]
fn blocks_that_may_be_several_grids_are_refused() {
    let texts = [
        "1,-2\n3,4\n\n5,6\n7,8",
        "1,-2\n3,4\n,\n5,6\n7,8\n9,0",
        "# name: a\n 1 -2\n\n\n# name: b\n 5 6",
        "```\n1,-2\n```\n```\n5,6\n```",
    ];
    assert_all_refused(&texts, "may start a second grid, which needs a file of its own [Blocks]");
    let one = Reader::new().format(Format::Delimited);
    assert_eq!(read_with(&one, texts[0]), "[[1,-2],[3,4],[5,6],[7,8]]");
    assert_read(&[
        ("-1\n\n-2\n\n-3\n\n-4", "[[-1],[-2],[-3],[-4]]"),
        ("# a\n-1\n\n-2\n-3\n-4", "[[-1],[-2],[-3],[-4]]"),
    ]);
    assert_all_refused(&["A =\n 1 -2 3\nB =\n 5 6 7", "a,b\n-4,7\na,b\n1,2"], "line 3, column 1");
}

#[test]
fn a_message_is_no_grid() {
    let texts = [
        "404 Not Found",
        "error code: 1020",
        "version 1\noid sha256:ab12\nsize 7350",
        "Download failed\nretries 3\nstatus 500",
    ];
    assert_all_refused(&texts, "there is no grid here");
    let texts = ["Not Found\n404", "Error\n404", "status,code\nerror,404", "Exit status:\n-1"];
    assert_all_refused(&texts, "may be an error's code");
    assert!(read_with(&Reader::new().header(true), "potion\n404").starts_with("[[404]]"));
}

#[test]
fn a_printed_size_must_fit_the_cells() {
    let tibble = "# A tibble: 12 × 2\n  V1 V2\n1 -2 -3\n2 -5 -1\n# 10 more rows";
    assert_all_refused(&[tibble, "3×3 Matrix{Int64}:\n -2 -3 3\n -5 -10 1"], "size that the cells");
    assert_all_refused(&[&tibble.replace('×', "x")], "size that the cells");
    assert_all_give_the_grid(&["# 3 x 2, at 2 x speed\n-4 7 2\n9 -20 -6"]);
    assert!(
        crate::read::read("2×3 Matrix{Int64}:\n -2 -3 3\n -5 -1 1")
            .starts_with("[[-2,-3,3],[-5,-1,1]]")
    );
}

#[test]
fn a_judges_last_zeros_are_no_row() {
    assert_all_refused(&["2 2\n-1 -2\n-3 -4\n0 0"], "may be the size or a row");
}
