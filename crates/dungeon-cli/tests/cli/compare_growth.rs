//! How the strategies' memory is said to grow.

use serde_json::json;

use crate::{
    compare::{column, records},
    dungeon,
};

#[test]
fn each_strategy_has_the_order_that_it_is_designed_to_have() {
    let orders = [
        ("table", "O(mn)"),
        ("bits", "O(mn)"),
        ("rolling", "O(n)"),
        ("hirschberg", "O(n)"),
        ("simd", "O(min(m, n))"),
        ("wavefront", "O(m + n)"),
    ];
    let names = orders.map(|(name, _)| name).join(",");
    let records = records(&["--size", "200", "-s", &names]);
    assert_eq!(column(&records, "memory_order"), json!(orders.map(|(_, order)| order)));
}

#[test]
fn a_side_is_not_ruled_out_by_a_grid_that_is_too_thin_for_tiles() {
    // The wide probes are cut into tiles, and the tall ones are not.
    let records = records(&["--size", "1000", "-s", "wavefront:tile=32x64", "--threads", "1"]);
    assert_eq!(records[0]["memory_order"], "O(m + n)");
}

#[test]
fn a_route_has_its_true_order_or_none() {
    let records = records(&["--size", "1000", "--route", "-s", "checkpoint:k=2,checkpoint:k=32"]);
    // Up to this size, the cuts at k=32 grow in number as well as in length.
    assert_eq!(column(&records, "memory_order"), json!(["O(m + n)", null]));
}

#[test]
fn a_power_takes_three_sizes_of_one_shape() {
    let grown = records(&["--size", "100,200,400,3x900", "-s", "table,rolling"]);
    assert_eq!(column(&grown, "memory_growth"), json!([2.0, 1.0, 2.0, 1.0, 2.0, 1.0, null, null]));
    assert!(grown.iter().all(|record| record["time_order"].is_null()));

    let text = dungeon(&["compare", "--size", "50,100,200", "-s", "table", "--time=1ms"]).ok();
    let (_, growth) = text.split_once("n columns: 50x50 to 200x200, mixed").expect(&text);
    assert!(growth.lines().nth(3).unwrap().ends_with("O(mn)"), "{text}");
}

#[test]
fn what_is_unclear_comes_with_its_reason() {
    for (options, said) in [
        ("--size 1,2,4", "memory is unclear for table: a generated square of 25 or more"),
        ("--size 30,31,32", "time is unclear for table: three sizes must finish, and the side"),
        ("--size 25,50,100 --max-memory 200k", "memory is unclear for table: weighing failed on a"),
    ] {
        let args = format!("compare -s table --time 1ms {options}");
        let text = dungeon(&args.split(' ').collect::<Vec<_>>()).ok();
        assert!(text.contains(said), "{text}");
    }
}
