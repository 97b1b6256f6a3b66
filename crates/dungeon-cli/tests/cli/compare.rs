use serde_json::{Value, json};

use crate::{EXAMPLE, dungeon, dungeon_in, svg_texts};

fn records(args: &[&str]) -> Vec<Value> {
    serde_json::from_str(&dungeon(&[&["compare", "--format", "json"], args].concat()).ok()).unwrap()
}

#[test]
fn json_has_measured_figures() {
    let records = records(&[
        "--size",
        "60x50",
        "--seed",
        "3",
        "--pattern",
        "corridor",
        "-s",
        "table,bisect",
        "--threads",
        "1,2",
    ]);
    let grid = dungeon(&["gen", "60x50", "--seed", "3", "--pattern", "corridor"]).ok();
    let answer: i64 = dungeon(&["solve", &grid]).ok().trim().parse().unwrap();
    let expected =
        [("table", 1, 24_400), ("bisect", 1, 400), ("table", 2, 24_400), ("bisect", 2, 400)];
    assert_eq!(records.len(), expected.len());
    for (record, (strategy, threads, peak)) in records.iter().zip(expected) {
        let fields = [
            "strategy",
            "config",
            "pattern",
            "seed",
            "rows",
            "cols",
            "threads",
            "min_health",
            "peak_bytes",
        ];
        assert_eq!(
            json!(fields.map(|field| &record[field])),
            json!([strategy, "", "corridor", 3, 60, 50, threads, answer, peak])
        );
        assert!(record["median_ns"].as_u64().unwrap() > 0 && record["vs_rolling"].is_number());
    }
    assert_eq!(records[1]["unbeaten"], true);
}

#[test]
fn routes_are_compared_at_several_k() {
    let labels: Vec<_> = records(&[EXAMPLE, "--route"])
        .iter()
        .map(|r| format!("{}{}", r["strategy"], r["config"]).replace('"', ""))
        .collect();
    assert_eq!(
        labels,
        [
            "table",
            "bits",
            "checkpointk=2",
            "checkpointk=4",
            "checkpointk=8",
            "checkpointk=12",
            "checkpointk=32"
        ]
    );
    dungeon(&["compare", "--route", "-s", "rolling"]).refused("gives no route");
}

#[test]
fn a_strategy_past_the_limit_is_skipped_with_the_reason() {
    let args =
        ["compare", "--size", "100", "-s", "table,rolling", "--max-memory", "100k", "--format"];
    let run = |format| dungeon(&[&args[..], &[format]].concat()).ok();
    for format in ["table", "markdown"] {
        let text = run(format);
        assert!(
            text.contains(
                "table was skipped: it needs 121 kB with the grid, past --max-memory 100 kB."
            ),
            "{text}"
        );
        assert!(
            text.contains("1.00x") && text.lines().all(|line| line.chars().count() <= 100),
            "{text}"
        );
    }
    let csv = run("csv");
    assert!(
        csv.starts_with("strategy,config,pattern,seed,rows,cols,threads,min_health,median_ns,"),
        "{csv}"
    );
    assert!(csv.contains(",,,,,,,false,\"needs 121 kB"), "{csv}");
    dungeon(&["compare", "--size", "10,900000"]).refused("would fit");
}

#[test]
fn the_plot_labels_its_points_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let name = if cfg!(unix) { "<b>&.json" } else { "&.json" };
    std::fs::write(folder.path().join(name), format!("{EXAMPLE}\n[[1]]")).unwrap();
    dungeon_in(folder.path(), &["compare", name, "-s", "memo,simd", "--plot", "a.svg"], "").ok();
    let texts = svg_texts(&folder.path().join("a.svg"));
    assert_eq!(
        texts.iter().filter(|text| ["memo", "simd"].contains(&text.as_str())).count(),
        6,
        "{texts:?}"
    );
    assert!(texts.iter().any(|text| text.contains(name)), "{texts:?}");
}
