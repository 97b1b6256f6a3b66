//! What stands round a grid in brackets cannot matter, or else it is refused.

use crate::read::{GRID, around, assert_all_give_the_grid, assert_read, assert_refused};

fn assert_all_refused(texts: &[&str], why: &str) {
    around(&texts.iter().map(|&text| (text, why)).collect::<Vec<_>>(), assert_refused);
}

#[test]
fn what_cannot_matter_is_skipped() {
    let texts = [
        "import numpy as np\n\nstart = (0, 0)\ng = np.array(\n    G,\n    dtype=np.int64,\n)",
        "g = /* a, b */ G",
        "https://example.com/dungeon-game/\nG",
        "// -\nG",
        "**Input:** `dungeon = G`\n**Output:** 18",
        "**G**",
        ">>> np.array(G).tolist()",
        "array(G, dtype=int8)",
        "pd.DataFrame(data=G)",
        "Input: dungeon = G Output: 18",
        "dungeon = G return = 18",
        "输入：dungeon = G\n输出：18\n解释：骑士的初始健康点数至少为 18 。",
        "入力：\ndungeon = G\n答えは18です。\nВывод: 18\nउत्तर: 18",
        "int[,] g = new int[2,3] G;",
        r#"{"route": null, "tags": [], "Dungeon": G, "none": [[]]}"#,
        r#"{"size": [2, 3], "name": "cave", "level": G}"#,
        "// a cave\nconst g = G; // its cells",
    ];
    around(&texts.map(|text| (text, GRID)), assert_read);
    assert_all_give_the_grid(&["[[-4,7,2],\n // [1,2,3],\n [9, // 2\n -20,-6]]"]);
    assert_read(&[(
        "Input: g = [[-1]]\nOutput: 2\nExplanation: (0,0) -> (0,1)\n\nExample 2:\nInput: g = [[0]]",
        "[[-1]] [[0]]",
    )]);
}

#[test]
fn a_block_comment_ends_at_its_first_close() {
    let texts = ["/**/ G /***/", "/*/ [[1]] **/ G /* * / */", "G /* [[1]]", "G /* a **"];
    around(&texts.map(|text| (text, GRID)), assert_read);
    assert_all_refused(&["G /* a */ * 2 /* b */"], "`*` is outside the grid");
}

#[test]
fn code_that_may_change_the_grid_is_refused() {
    let texts = [
        "np.abs(G)",
        "np.std(G)",
        "np.flip(\n  np.array(\n    G))",
        "f(g(1), G)",
        "list(zip(*G))",
        "[row[::-1] for row in G]",
        "np.array(G, dtype=bool)",
        "np.array(G, dtype=np.float16)",
        "np.array(G).T",
        "np.matrix(G).I",
        "np.array(G, dtype=int)\n  .T",
        "np.array(G).reshape(3, 2)",
        "np.array(G)[:1]",
        "G.map(|row| row.to_vec())",
        "g = G\ng[0][0] = 5",
        "g = G; g.reverse()",
        "A = G\nA * -1",
        "n * G",
        "G*2",
        "g += G",
        "G + G",
        "-np.array(G)",
        "~np.array(G)",
        "n * np.array(\nG)",
        "np.array(G) // 10",
        "np.array(G) ** 2",
        "{\"g\": G * 2}",
    ];
    assert_all_refused(&texts, "may be more cells or code that changes them");
    assert_all_refused(&["{\"g\": negate(G)}", "{\"g\": 2 * G}"], "no member");
    assert_refused(&[
        ("[[-10//2,\n -3]]", "column 3: `-10//` may be a division"),
        ("[[1,2], data, [3,4]]", "`data` is not a row"),
        ("{vector<int>(3, -1), vector<int>(3, -2)}", "repeat expression"),
    ]);
}

#[test]
fn a_declared_size_or_type_must_fit_the_cells() {
    let texts = [
        "int g[3][3] = G;",
        "int g[][4] = G;",
        "array<array<int, 4>, 2> g = G;",
        "np.uint8(G)",
        "torch.tensor(G).to(torch.uint8)",
        "np.array([[200]], dtype=np.int8)",
    ];
    assert_all_refused(&texts, "declares a size or a type that the cells do not have");
}

#[test]
fn a_line_that_may_have_been_a_grid_is_refused() {
    around(
        &[
            ("G\nnull\nG", "line 2, column 1: `null` is outside the grid"),
            ("timed out\nG", "line 1, column 1"),
            ("G\nError: timeout", "line 2, column 1"),
            ("{\"g\": G}\n{\"error\": 404}", "line 2, column 1: no member"),
            ("Input: g = G\nOutput: [[0,0]]", "line 2, column 1"),
        ],
        assert_refused,
    );
}

#[test]
fn a_member_that_may_be_the_real_grid_is_refused() {
    for value in ["[[null,null]]", "[[]]", "[]", "null", "[[\"a\"]]", "[[true]]"] {
        for text in [
            r#"{"level": V, "path": G}"#,
            "{'path': G, 'level': V}",
            "{path: G, inner: {level: V}}",
        ] {
            assert_all_refused(
                &[&text.replace('V', value)],
                "may be the grid, but is empty or bad",
            );
        }
    }
    assert_all_refused(&[r#"{"path": G, "grid": [1, 2]}"#], "`\"grid\"` may be the grid");
    assert_all_refused(&[r#"{"path": G, "dungeon": [[null]]}"#], "a second grid");
}

#[test]
fn a_long_comment_or_string_takes_no_stack() {
    let long = "é".repeat(1 << 20);
    for text in [
        format!("// {long}\nG"),
        format!("/* {long} */ G"),
        format!(r#"{{"name": "{long}", "grid": G}}"#),
    ] {
        around(&[(&*text, GRID)], assert_read);
    }
}
