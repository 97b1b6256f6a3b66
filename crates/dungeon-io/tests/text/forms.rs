//! Every form, sound and faulty.

use dungeon_io::{Format, Reader};

use crate::read::{GRID, assert_all_give_the_grid, assert_read, assert_refused, read, read_with};

#[test]
fn nested_literals() {
    assert_all_give_the_grid(&[
        GRID,
        "\u{feff}[[−4, +7, 2.0],\n [9e0, –20, -6.],]",
        r#"{"name": "level #1 [hard]", "size": [2, 3], "grid": [[-4,7,2],[9,-20,-6]], "at": {"x": 1}}"#,
        r#"{"grid": [["-4","7","2"],["9","-20","-6"]]}"#,
        "Example #1:\nInput: dungeon = [[-4,7,2],[9,-20,-6]]\nOutput: 18\nIt's best to go right (see f(1)).",
        "grid: List[List[int]] = [\n  [-4, 7, 2],  # top [1, 2]\n  [9, -20, -6],\n]",
        "((-4, 7, 2), (9, -20, -6))",
        "[(-4, 7, 2), (9, -20, -6)]",
        "np.array([[-4, 7, 2],\n       [9, -20, -6]], dtype=int16)",
        "[[ -4.   7.   2.]\n [  9. -20.\n  -6.]]",
        "int[][] g = new int[][] {new int[] {-4, 7, 2}, new int[]{9, -20, -6}};",
        "List.of(List.of(-4, 7, 2), List.of(9, -20, -6))",
        "#include <stdio.h>\nint main() {\n  int g[2][3] = {{-4, 7, 2}, /* {1, 2, 3}, */ {9, -20, -6}}; // 2x3\n}",
        "std::vector<std::vector<int>> g{std::vector<int>{-4, 7, 2}, {9, -20, -6L}};",
        "g := [][]int{[]int{-4, 7, 2}, {9, -20, -6}}",
        "var g = [2][3]int{[3]int{-4, 7, 2}, [3]int{9, -20, -6}}",
        "let g: [[i32; 3]; 2] = [[-4i32, 7, 2], [9, -2_0, -6]];",
        "let g: &[&[i32]] = &[&[-4, 7, 2], &[9, -20, -6]];",
        "let g: Vec<Vec<i32>> = vec![vec![-4, 7, 2], vec![9, -20, -6]];",
        "```json\n[[-4,7,2],[9,-20,-6]]\n```",
    ]);
    assert_read(&[
        ("vec![vec![1], vec![2]]", "[[1],[2]]"),
        ("[[1]\n [2]]", "[[1],[2]]"),
        ("[[1]]\n[[2,3]]\n", "[[1]] [[2,3]]"),
        ("{\"g\": [[1]]}\n{\"g\": [[2]]}\n", "[[1]] [[2]]"),
    ]);
}

#[test]
fn faulty_literals() {
    assert_refused(&[
        ("[]", "no cells"),
        ("[[]]", "no cells"),
        ("[[1],\n [3,-9]]", "line 2, column 2: row 2 has 2 cells, row 1 has 1"),
        ("[[1,2],[3,", "ends inside a bracket"),
        ("{\"g\": [[1]]", "ends inside a bracket"),
        ("[[1]]\n[", "line 2, column 1"),
        ("[[1,2},[3,4]]", "column 6: `}` is not a number"),
        ("[[−1,x]]", "line 1, column 6: `x` is not a number"),
        ("[[null,1]]", "`null` is not a number"),
        ("[[1]]\n[[null,1]]", "line 2, column 3"),
        ("[[1,2],None,[3,4]]", "`None` is not a row"),
        ("[[1,2],5,[3,4]]", "`5` is not a row"),
        ("[[1,2],,[3,4]]", "is not a row"),
        ("[[1,,2]]", "row 1, column 2 is empty"),
        ("[[1,5 -3]]", "comma is missing"),
        ("[[1 -5,3]]", "comma is missing"),
        ("[[1-2]]", "`1-2` is not a number"),
        ("[[1 - 2]]", "`-` is not a number"),
        ("[[-1,000]]", "leading zero"),
        ("[[2.5]]", "`2.5` is not a whole number"),
        ("[[1.00000000000000000001]]", "not a whole number"),
        ("[[1e-400]]", "not a whole number"),
        ("[[2147483648]]", "outside the range"),
        ("[[1e40]]", "outside the range"),
        ("[[1 ... 2]\n [3 ... 4]]", "numpy left cells out"),
        ("[[1 2]\n ...\n [3 4]]", "numpy left cells out"),
        ("vec![vec![-1; 9]; 9]", "repeat expression"),
        ("vec![vec![-1, 2]; 9]", "repeat expression"),
        ("[[0] * 3] * 3", "repeat expression"),
        ("[[0, 1] for _ in range(3)]", "repeat expression"),
        ("[[[1,2]],[[3,4]]]", "`[` is outside the grid"),
        ("[[[1,2]]]", "`[` is outside the grid"),
        ("{\"a\": [[1]], \"b\": [[2]]}", "a second grid"),
        ("np.array([1,2,3])", "has no cells in rows"),
        ("[1,2,3]", "has no cells in rows"),
        ("{\"g\": [[1]]}\n{\"g\": null}", "line 2, column 1"),
        ("[[1,2],[3,4]],[5,6]]", "outside the grid"),
        ("[[1,2]],[3,4]", "outside the grid"),
        ("[[1,2]]\n3,4", "outside the grid"),
    ]);
}

#[test]
fn delimited_rows() {
    assert_all_give_the_grid(&[
        "-4,7,2\n9,-20,-6",
        "\n# a \"comment\n-4, 7, 2,\n9, -20, -6,\n,,\n",
        "\u{feff}-4;7,0;2\n9;-20;-6,00\n;;\n",
        "\"-4\",\"+7\", \"2\"\n9,−20,-6\n",
        "-4\t7\t2\n9\t-20\t-6,0\n",
        "-4,\t7,\t2\n9,\t-20,\t-6\n",
        "  -4    7   2\n   9  -20\u{a0}-6\n",
        "-4.000 7.000 2.000\n9.000 -20.000 -6.000",
        "-4.0e+00 7e0 .2e1\n9. -2.0E+01 -6",
        "-04,007,002\n009,-20,-06",
        "```csv\n-4,7,2\n9,-20,-6\n```\n",
        ",,-4,7,2\n,,9,-20,-6\n",
    ]);
    assert_read(&[
        ("-4\n-9\n8\n", "[[-4],[-9],[8]]"),
        ("0,1,2", "[[0,1,2]]"),
        ("1,2,3\n4,5,6", "[[1,2,3],[4,5,6]]"),
        ("5", "[[5]]"),
    ]);
}

#[test]
fn faulty_rows() {
    assert_refused(&[
        ("", "no cells"),
        ("# nothing\n", "no cells"),
        ("a,b\n", "there is no grid here"),
        ("1,-2,3\n4,,6", "line 2, column 2: row 2, column 2 is empty"),
        ("1,-2,3\n4,5,", "row 2, column 3 is empty"),
        ("1,-2,3\n,5,6", "row 2, column 1 is empty"),
        (",-2,3\n4,5,6", "a row whose first cell is empty"),
        ("-1\t\t3\n4\t5\t6", "row 1, column 2 is empty"),
        ("1,0\n2,0\n3", "row 3 has 1 cell"),
        ("-4,-7,l2\n1,2,3", "line 1, column 3: `l2` is not a number"),
        ("x,-7,2\n1,2,3", "`x` is not a number"),
        ("l2\n-9\n8", "`l2` is not a number"),
        ("-4 -7 2-3\n1 2 3 4", "`2-3` is not a number"),
        ("NaN,NaN\n1,2", "`NaN` is not a number"),
        ("1,2\n#N/A,4\n5,6", "`#N/A` is not a number"),
        ("1,2\n###,4\n5,6", "`###` is not a number"),
        ("-1,2\nabc,def\n3,4", "line 2, column 1"),
        ("-1,2\n3,4\ntotal,6", "`total` is not a number"),
        ("-1,inf", "`inf` is not a number"),
        ("-1.000;5\n3;-2", "may hold decimals or thousands"),
        ("5\t-1.000\n3\t-2", "line 1, column 2: `-1.000` may hold decimals or thousands"),
        ("\"-1,000\",5\n3,-2", "may hold decimals or thousands"),
        ("-1,000\n-2,500", "thousands"),
        ("-1 000\n-2 500", "thousands"),
    ]);
}

#[test]
fn judge_files() {
    assert_all_give_the_grid(&[
        "2 3\n-4 7 2\n9 -20 -6\n",
        "2 3\n-4 7 2 9 -20 -6",
        "2\n3\n-4 7 2\n9 -20 -6",
        "1\n2\t3\n\n-4 7 2\n9 -20 -6\n",
    ]);
    assert_read(&[("2\n1 1\n-5\n2 2\n1 2\n3 4", "[[-5]] [[1,2],[3,4]]")]);
    assert_refused(&[
        ("2 3\n1 2 3\n", "promises more"),
        ("900000 900000\n1\n", "promises more"),
        ("3 2\n1 2 3\n4 5 6", "line 3, column 1: this line does not fit the size 3 2"),
        ("1 3\n1 2 3\n4 5 6", "`4` comes after the last cell"),
        ("3\n1 1\n-5\n", "ends before a case's size"),
        ("1\n2 3 4", "does not fit the size 1 2"),
        ("2 3\n1 2 3\n4 x 6", "line 3, column 3: `x` is not a number"),
    ]);
}

#[test]
fn a_flag_decides_between_two_readings() {
    let (judge, delimited) =
        (&Reader::new().format(Format::Judge), &Reader::new().format(Format::Delimited));
    for (text, as_judge, as_rows) in [
        ("2 2\n-1 -2\n-3 -4", "[[-1,-2],[-3,-4]]", "[[2,2],[-1,-2],[-3,-4]]"),
        ("1 2 5 6", "[[5,6]]", "[[1,2,5,6]]"),
    ] {
        assert_refused(&[(text, "[Format]")]);
        assert_eq!((&*read_with(judge, text), &*read_with(delimited, text)), (as_judge, as_rows));
    }

    // Each may be a judge's input that is cut off, or has no count.
    for text in ["3 4", "3 4\n-1 2", "4 2\n-4 7\n9 -20", "1 2\n-1 -2\n1 2\n-3 -4"] {
        assert_refused(&[(text, "[Format]")]);
    }
    assert_read(&[("2 5\n-4 7\n9 -20", "[[2,5],[-4,7],[9,-20]]"), ("1\n-1\n5", "[[1],[-1],[5]]")]);

    let (header, no_header) = (&Reader::new().header(true), &Reader::new().header(false));
    assert_refused(&[
        ("0,1\n5,6", "[Header]"),
        ("Title\n0,1\n5,6", "[Header]"),
        ("Level 3\n-5 6", "[Header]"),
    ]);
    assert_eq!(read_with(no_header, "0,1\n5,6"), "[[0,1],[5,6]]");
    for text in ["0,1\n5,6", "2020,2021\n5,6", "a,b\n5,6", "Title\n0,1\n5,6"] {
        assert!(read_with(header, text).starts_with("[[5,6]] skipped"), "{text}");
    }
    assert!(read_with(no_header, "a,b\n5,6").contains("`a` is not a number"));
}

#[test]
fn other_encodings_and_workbooks() {
    let units = || "\u{feff}-4\t7\t2\r\n9\t−20\t-6".encode_utf16();
    let latin = b"H\xf6hle\n-4,7,2\n9,-20,-6".to_vec();
    for bytes in [
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
        latin,
    ] {
        assert_eq!(Reader::new().read(&bytes[..]).unwrap().grids[0].to_string(), GRID);
    }
    assert_refused(&[("PK\x03\x04", "save the sheet as CSV"), ("1\0,\x002\0", "is not a number")]);
}

#[test]
fn drawn_tables() {
    assert_all_give_the_grid(&[
        "| -4 | 7 | 2 |\n|:--|:-:|--:|\n| 9 | -20 | -6 |",
        "-4 | 7 | 2\n--- | --- | ---\n9 | -20 | -6",
        "| | | |\n|-|-|-|\n|-4|7|2|\n|9|-20|-6|",
        "+----+-----+----+\n| -4 |   7 |  2 |\n+----+-----+----+\n|  9 | -20 | -6 |\n+----+-----+----+",
        "╔════╤═════╤════╗\n║ -4 │ 7   │ 2  ║\n╟────┼─────┼────╢\n║ 9  │ -20 │ -6 ║\n╚════╧═════╧════╝",
        "-4 (K)\t7\t2\n9\t-20\t-6 (P)",
        "-4 (K) 7 2\n9 -20 -6 (P)\n",
        "-4(K),7,2\n9,-20,-6(P)\n# level 1",
        "| -4 (K) | 7 | 2 |\n|---|---|---|\n| 9 | -20 | -6 (P) |",
    ]);
    assert_read(&[("-5 (K) (P)", "[[-5]]"), ("| -1 |\n|--|\n| -2 |\n| -3 |", "[[-1],[-2],[-3]]")]);
    assert!(
        read("|   | 0 | 1 | 2 |\n|--|--|--|--|\n| 0 | -4 | 7 | 2 |\n| 1 | 9 | -20 | -6 |")
            .starts_with(GRID)
    );
    assert_refused(&[
        ("| 1 | 2 |\n|---|---|\n| -3 | -4 |", "may be a header or a row"),
        ("| 0 |\n|---|\n| -3 |\n| -4 |", "may be a header or a row"),
        ("| -1 | 2 |\n|---|---|\n|  | -4 |", "row 2, column 1 is empty"),
        ("| -1 | 2 |\n| - | - |", "`-` is not a number"),
        ("-1 -2 (K)\n-3 -4 (P)", "line 1, column 2: `-2 (K)` is misplaced"),
        ("-1 (K) -2\n-3 (P) -4", "line 2, column 1"),
    ]);
}

#[test]
fn rows_in_one_bracket_and_continued_lines() {
    assert_all_give_the_grid(&[
        "A = [-4 7 2; 9 -20 -6];",
        "[-4, 7, 2;\n 9, -20, -6;\n]",
        "g = [[-4, 7, 2], \\\n     [9, -20, \\\n -6]]",
        "g = \\\n  [[-4, 7, 2], [9, -20, -6]]",
    ]);
    assert_read(&[
        ("[7; -10]", "[[7],[-10]]"),
        ("[1; 2; 3]", "[[1],[2],[3]]"),
        ("[1 2\n3 4; 5 6\n7 8]", "[[1,2],[3,4],[5,6],[7,8]]"),
    ]);
    assert_refused(&[
        ("[1 2; -3]", "row 2 has 1 cell"),
        ("[1 2;; 3 4]", "`;`"),
        ("[1 2; 3 4]'", "code that changes them"),
        ("vec![0; 3]", "has no cells in rows"),
        ("[1 2\n 3 4]", "has no cells in rows"),
    ]);
}

#[test]
fn one_side_of_a_square() {
    assert_read(&[
        ("3\n1 2 3\n4 5 6\n7 8 9", "[[1,2,3],[4,5,6],[7,8,9]]"),
        ("2\n-1 2\n3 4", "[[-1,2],[3,4]]"),
        ("1\n1 2\n3 4", "[[3,4]]"),
    ]);
    let judge = Reader::new().format(Format::Judge);
    assert_eq!(read_with(&judge, "2\n1 2\n3 4"), "[[1,2],[3,4]]");
    assert_eq!(read_with(&judge, "1\n-5"), "[[-5]]");
    assert_eq!(read("1\n-5"), "[[1],[-5]]");
    assert_refused(&[
        ("2\n1 2\n3 4", "[Side]"),
        ("3\n1 2 3\n4 5 6", "promises more"),
        ("3\n1 2 3\n4 5\n6 7 8 9", "line 4, column 1: this line does not fit"),
    ]);
}

#[test]
fn an_object_with_other_lists() {
    assert_all_give_the_grid(&[
        "{\"size\":\n[2, 3],\n\"grid\":\n[[-4,7,2],[9,-20,-6]],\n\"at\": [\n0,\n0\n]}",
        r#"{"tags": [["a"], ["b"]], "none": [[]], "grid": [[-4,7,2],[9,-20,-6]], "on": [[true]]}"#,
        "{'grid': [[-4,7,2],[9,-20,-6]], 'deep': [[['a']]]}",
        "{\"title\": \"a\u{2028}b\", \"grid\": [[-4,7,2],[9,-20,-6]]}",
    ]);
    assert_refused(&[
        (r#"{"grid": [[1,null]]}"#, "column 14: `null` is not a number"),
        (r#"{"grid": [[1,2]], [3,4]}"#, "outside the grid"),
        (r#"{"grid": [[1,2]],, "id": 1}"#, "`,` is outside the grid"),
    ]);
}

#[test]
fn every_line_break_parts_rows() {
    for end in ["\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}"] {
        for text in
            ["# a\n-4 7 2\n9 -20 -6", "2 3\n-4 7 2\n9 -20 -6", "[[-4,7,2], // a\n[9,-20,-6]]"]
        {
            assert_eq!(read(&text.replace('\n', end)), GRID, "{end:?}");
        }
        assert!(read(&format!("-1,2{end}3,x")).contains("line 2, column 2"));
    }
}
