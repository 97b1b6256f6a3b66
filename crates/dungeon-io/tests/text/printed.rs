//! What R, MATLAB, Octave, numpy, pandas and spreadsheets print or save.

use crate::read::{assert_all_give_the_grid, assert_noted, assert_read, assert_refused, check};

/// Each text gives its grid, with the first column skipped as an index.
fn assert_indexed(cases: &[(&str, &str)]) {
    check(cases, |got, grid| got.starts_with(&format!("{grid} ")) && got.contains("as an index"));
}

#[test]
fn a_list_on_each_line_is_one_grid() {
    assert_all_give_the_grid(&[
        "[-4, 7, 2]\n[9, -20, -6]\n",
        "[ -4   7   2]\n[  9 -20\n  -6]",
        "[ -4, 7, 2 ],\n[ 9, -20, -6 ],",
        "(-4, 7, 2)\n(9, -20, -6)",
        "{-4, 7, 2},\n{9, -20, -6}",
        "['-4', '7', '2']\n\n['9', '-20', '-6']",
        "[np.int64(-4), np.int64(7), 2]\n[np.int64(9), -20, -6]",
        "The grid:\n[-4, 7, 2]\n[9, -20, -6]",
        ">>> for row in grid: print(row)\n...\n[-4, 7, 2]\n[9, -20, -6]",
        "```\n# level 1\n[-4, 7, 2]\n[9, -20, -6]\n```",
    ]);
    assert_read(&[("[0]\n[1]\n[2]", "[[0],[1],[2]]")]);
    assert_refused(&[
        ("[1, 2]\n[3]", "line 2, column 1: row 2 has 1 cell"),
        ("[1, 2]\n[3, 4]\n[5,", "ends inside a bracket"),
        ("[1, 2]\n[3, 4]\n\n[5, 6]\n[7, 8]", "line 4, column 1: `[5, 6]"),
        ("[1, 2]\n[3, 4]\nneeds:\n[5, 6]\n[7, 8]", "line 3, column 1"),
        ("[1, 2]\n[3, 4]\n7", "line 3, column 1"),
        ("[1, 2],\n[3, 4]]", "line "),
        ("[None, None]\n[1, 2]\n[3, 4]", "line 1, column 1"),
        ("5, 6\n[1, 2]\n[3, 4]", "line 1, column 1"),
        ("size: [2, 2]\n[1, 2]\n[3, 4]", "line 1, column 1: `size:`"),
        (">>> for row in g:\n...     print(row)\n...\n[1, 2]\n[3]", "row 2 has 1 cell"),
        ("(1,200)\n(2,500)", "line 1"),
    ]);
}

#[test]
fn a_table_between_two_rules() {
    assert_all_give_the_grid(&[
        "--  ---  --\n-4    7   2\n 9  -20  -6\n--  ---  --\n",
        "==  ===  ==\n-4    7   2\n 9  -20  -6\n==  ===  ==",
    ]);
    assert_noted(&[
        (
            "===  ===  ===\n  a    b    c\n===  ===  ===\n -4    7    2\n  9  -20   -6\n===  ===  ===",
            "header",
        ),
        ("      a    b    c\n--  ---  ---  ---\n 0   -4    7    2\n 1    9  -20   -6", "index"),
        ("Level 3\n--  ---  --\n-4    7   2\n 9  -20  -6\n--  ---  --", "title"),
    ]);
    assert_read(&[("-  -\n0  3\n3  4\n-  -", "[[0,3],[3,4]]"), ("--\n-4\n 7\n--", "[[-4],[7]]")]);
    // Each row has a missing cell.
    assert_refused(&[
        ("--  --\n-1\n    -4\n--  --", "another number of columns"),
        ("  a    b\n---  ---\n -1\n      -4", "another number of columns"),
    ]);
    // These dashes may be missing cells, or stand over totals.
    for text in ["-\n5\n-", "- -\n-4 7\n- -", "-4  7\n--  -", "--  -\n-4  7\n--  -\n-4  7\n--  -"] {
        assert_refused(&[(text, "is not a number")]);
    }
}

#[test]
fn a_row_of_types_is_skipped() {
    let polars = "shape: (2, 3)\n┌─────┬─────┬─────┐\n│ a   ┆ b   ┆ c   │\n│ --- ┆ --- ┆ --- │\n\
        │ i64 ┆ i32 ┆ f64 │\n╞═════╪═════╪═════╡\n│ -4  ┆ 7   ┆ 2.0 │\n│ 9   ┆ -20 ┆ -6. │\n└─────┴─────┴─────┘";
    assert_noted(&[(polars, "line 3 as a header")]);
    assert_refused(&[(&polars.replace("-20", "…"), "line 8, column 2: `…` is where")]);
}

#[test]
fn a_refused_print_is_told_its_cause() {
    let cut_short = "is where a printer such as pandas or numpy left cells out";
    assert_refused(&[
        ("    0  ...  99\n0  -4  ...   7\n1   9  ...   2\n\n[2 rows x 100 columns]", cut_short),
        ("     a  b\n0   -4  7\n..  .. ..\n99   9  2\n\n[100 rows x 2 columns]", cut_short),
        ("     a  b\n0   -4  7\n..  .. ..\n99   9  2", cut_short),
        ("##      [,1] [,2]\n## [1,]   -4    7\n## [2,]    9    2", "knitr"),
        ("m\n#>    a  b\n#> 1 -4  7\n#> 2  9  2", "knitr"),
        ("Loading ...\n-4,x", "`x` is not a number"),
        ("// ...\n[[-4,x]]", "`x` is not a number"),
    ]);
}

#[test]
fn labels_in_brackets_and_quotes() {
    let index = "the first column as an index";
    assert_noted(&[
        ("     [,1] [,2] [,3]\n[1,]   -4    7    2\n[2,]    9  -20   -6", index),
        ("   0   1  2\n5 -4   7  2\n7  9 -20 -6", index),
        ("      a   b  c\nyear\n2020 -4   7  2\n2024  9 -20 -6", index),
        ("   Hall A  Hall B  Hall C\n5      -4       7       2\n7       9     -20      -6", index),
        ("> m\n      a   b  c\n[1,] -4   7  2\n[2,]  9 -20 -6", index),
        ("  [,1] [,2] [,3]\nx   -4    7    2\ny    9  -20   -6", index),
        ("\"V1\" \"V2\" \"V3\"\n\"1\" -4 7 2\n\"2\" 9 -20 -6", index),
        (",a,b,c\n\"(0, 1]\",-4,7,2\n\"(1, 2]\",9,-20,-6", index),
        ("bin,a,b,c\n\"(-0.5, 1.0]\",-4,7,2\n\"(1.0, 2.5]\",9,-20,-6", index),
        ("bin;a;b;c\n[0, 1);-4;7;2\n[1, 2);9;-20;-6", index),
        ("bin\ta\tb\tc\n(0, 1]\t-4\t7\t2\n(1, 2]\t9\t-20\t-6", index),
        ("        a   b  c\nbin\n(0, 1] -4   7  2\n(1, 2]  9 -20 -6", index),
        (",\"(0, 1]\",\"(1, 2]\",\"(2, 3]\"\n\"(0, 1]\",-4,7,2\n\"(1, 2]\",9,-20,-6", index),
    ]);
    assert_refused(&[
        ("(5)\n-3", "`(5)` is not a number"),
        ("      [,1]\n[1,]   2-4\n[2,]   434", "line 2"),
    ]);
}

#[test]
fn one_row_or_one_column_with_an_index() {
    assert_indexed(&[
        ("\"V1\" \"V2\"\n\"1\" -4 7", "[[-4,7]]"),
        ("\"V1\",\"V2\"\n\"3\",-4,7", "[[-4,7]]"),
        ("\"x\"\n\"1\" -4\n\"2\" 7", "[[-4],[7]]"),
        ("\"x\"\n\"1\" -4", "[[-4]]"),
        ("     [,1]\n[1,]   -4\n[2,]    7", "[[-4],[7]]"),
        ("     [,1] [,2]\n[1,]   -4    7", "[[-4,7]]"),
        ("   0  1\n0 -4  7", "[[-4,7]]"),
        ("   a  b\n0 -4  7", "[[-4,7]]"),
    ]);
    assert_refused(&[("\"1\" -4 7", "[Index]"), ("col  a  b\nrow\n5   -4  7", "line 2")]);
}

#[test]
fn numpy_scalars_and_markdown_escapes() {
    assert_all_give_the_grid(&[
        "[[np.int64(-4), np.int64(7), 2], [np.float64(9.0), numpy.int8(-20), np.int32(-6)]]",
        "[(np.int64(-4), np.uint8(7), np.int64(2)), (np.int64(9), np.int64(-20), np.int64(-6))]",
        "| -4 \\(K\\) | 7 | 2 |\n|---|---|---|\n| 9 | -20 | -6 \\(P\\) |",
        "\\-4 \\(K\\) 7 2\n9 \\-20 \\-6\\(P\\)",
    ]);
    assert_refused(&[
        ("[[np.float64(2.5)]]", "`np.float64(2.5)` is not a whole number"),
        ("[[np.float64(nan)]]", "is not a number"),
        ("-1 -2 \\(K\\)\n-3 -4", "(K) must mark the top left"),
    ]);
}

#[test]
fn a_column_with_decimal_commas() {
    for text in
        ["-2,00\n-3,00", "effect\n12,00\n5,00", "-2,50\n3,05", "-2,0000", "-2,00E+00\n1,00E+01"]
    {
        assert_refused(&[(text, "may hold decimals or thousands")]);
    }
    assert_read(&[("-2,0\n-3,0", "[[-2,0],[-3,0]]"), ("\"-2,00\"\n\"-3,00\"", "[[-2],[-3]]")]);
}

#[test]
fn a_footer_is_not_solved_in_place_of_the_rows() {
    for rows in ["north,-21\nmid,5\nsouth,15", "north\t-21\nsouth\t15", "north;-21\nmid;5"] {
        for footer in ["Total 7", "Total: 7", "7", "Total 7\nMean 2"] {
            let text = format!("room,effect\n{rows}\n{footer}");
            check(&[(&text, "")], |got, _| got.starts_with("error: line"));
        }
    }
    assert_indexed(&[("Level 3\nroom,effect\nnorth,-21\nmid,5", "[[-21],[5]]")]);
}

#[test]
fn other_prints_and_exports_are_refused() {
    assert_refused(&[
        ("A =\n\n  Columns 1 through 2\n\n  -4  7\n\n  Column 3\n\n  2", "line "),
        (" Columns 1 through 4:\n\n 1 2 3 -4\n\n Columns 5 and 6:\n\n 5 6", "line "),
        ("     [,1] [,2]\n[1,]   -4    7\n     [,3]\n[1,]    2", "line "),
        ("  V1 V2\n1 -4  7\n2  9  1\n  V3\n1  2\n2  5", "line "),
        ("   0  1  \\\n0 -4  7   \n1  9  1   \n\n   2  \n0  2  \n1  5  ", "line "),
        ("%%MatrixMarket matrix array integer general\n2 2\n-4\n9\n7\n-20", "line "),
        (r#"{"0":{"0":-4,"1":9},"1":{"0":7,"1":-20}}"#, "to_json(orient=\"values\")"),
        (r#"[{"a":-4,"b":7},{"a":9,"b":-20}]"#, "line 1, column 1"),
    ]);
}
