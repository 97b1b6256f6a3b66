use crate::{
    EXAMPLE,
    compare::{column, records},
    dungeon_in, svg_texts,
};

#[test]
fn the_plot_labels_its_points_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let name = if cfg!(unix) { "<b>&.json" } else { "&.json" };
    std::fs::write(folder.path().join(name), format!("{EXAMPLE}\n[[1]]")).unwrap();
    dungeon_in(
        folder.path(),
        &["compare", name, "-s", "memo,simd", "--time=1ms", "--plot", "a.svg"],
        "",
    )
    .ok();
    let texts = svg_texts(&folder.path().join("a.svg"));
    assert_eq!(
        texts.iter().filter(|text| ["memo", "simd"].contains(&text.as_str())).count(),
        6,
        "{texts:?}"
    );
    assert!(texts.iter().any(|text| text.contains(name)), "{texts:?}");
}

#[test]
fn the_plot_shows_all_that_was_asked() {
    let folder = tempfile::tempdir().unwrap();
    for (varied, expected) in [
        ("--size 30,3x300,300x3", &["Time on each grid", "30x30", "3x300", "300x3"][..]),
        ("--size 9 --pattern ties,full", &["Memory on each grid", "ties", "full"]),
        ("--size 9,30", &["Time against size", "Memory against size"]),
        ("--size 9,30 --pattern ties,full", &["ties", "full"]),
        ("--size 9 --threads 1,3", &["Speed-up against threads", "ideal", "3"]),
        ("--size 9 --route", &["Work against memory"]),
        (
            "--size 9 -s wavefront:tile",
            &[
                "Time of wavefront at each setting",
                "Memory of wavefront at each setting",
                "tile=64x512",
            ],
        ),
        (
            "--size 9 -s checkpoint:k=2:leaf=4,checkpoint:k=3:leaf=4,checkpoint:leaf=9",
            &["Time of checkpoint at each setting", "k=2:leaf=4", "k=3:leaf=4", "leaf=9"],
        ),
    ] {
        let args = format!("compare -s bits --time 1ms --plot a.svg {varied}");
        dungeon_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), "").ok();
        let texts = svg_texts(&folder.path().join("a.svg"));
        assert!(
            expected.iter().all(|text| texts.contains(&text.to_string())),
            "{varied}: {texts:?}"
        );
    }
}

/// The values at which a panel's points stand, as one would read them off its axes.
fn read_off(panel: roxmltree::Node) -> Vec<[f64; 2]> {
    let number = |text: &str| text.parse::<f64>().unwrap();
    let units = [("µs", 1e3), ("ms", 1e6), ("kB", 1e3), ("MB", 1e6), ("k", 1e3)];
    // A tick is a rule, followed by its label. Each is kept as a pixel and a logarithm.
    let mut ticks = [Vec::new(), Vec::new()];
    for rule in panel.children().filter(|node| node.attribute("stroke") == Some("#e4e7eb")) {
        let ends: Vec<_> = rule.attribute("points").unwrap().split(' ').map(number).collect();
        let label = rule.next_sibling_element().unwrap();
        let label = label.text().unwrap().trim();
        let (value, unit) = label.split_once(' ').unwrap_or((label, ""));
        let unit = units.iter().find(|(name, _)| *name == unit).map_or(1.0, |&(_, worth)| worth);
        let axis = usize::from((ends[0] - ends[2]).abs() > 0.5);
        ticks[axis].push((ends[axis], (number(value) * unit).ln()));
    }
    let value = |axis: usize, pixel: &str| {
        let ((from, low), (to, high)) = (ticks[axis][0], *ticks[axis].last().unwrap());
        (low + (high - low) * (number(pixel) - from) / (to - from)).exp()
    };
    let points = panel.children().filter(|node| node.has_tag_name("circle"));
    points
        .map(|dot| [value(0, dot.attribute("cx").unwrap()), value(1, dot.attribute("cy").unwrap())])
        .collect()
}

#[test]
fn each_point_of_a_chart_stands_at_its_figures() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.svg");
    let args = ["--size", "50,200", "-s", "table,bisect", "--plot", path.to_str().unwrap()];
    let records = records(&args);
    let figure = |field: &'static str| {
        let values = column(&records, field);
        move |at: usize| values[at].as_f64().unwrap()
    };
    let [time, bytes, side] = ["median_ns", "peak_bytes", "rows"].map(figure);
    let expected = [
        [2, 3].map(|at| [bytes(at), time(at)]).to_vec(),
        [0, 2, 1, 3].map(|at| [side(at), time(at)]).to_vec(),
        [0, 2, 1, 3].map(|at| [side(at), bytes(at)]).to_vec(),
    ];
    let svg = std::fs::read_to_string(path).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let panels = document.root_element().children().filter(|node| node.has_tag_name("g"));
    let drawn: Vec<_> =
        panels.map(|moved| read_off(moved.first_element_child().unwrap())).collect();
    let (drawn, expected) = (drawn.concat().concat(), expected.concat().concat());
    let is_near = |(drawn, expected): (&f64, &f64)| (drawn / expected - 1.0).abs() < 0.05;
    let all_near = drawn.len() == expected.len() && drawn.iter().zip(&expected).all(is_near);
    assert!(all_near, "{drawn:?} is not {expected:?}");
}

/// The text of each table row that comes before the charts.
fn first_screen(page: &str) -> Vec<Vec<&str>> {
    let top = page.split_once("<section>").unwrap().0;
    let rows = top.lines().filter(|line| line.starts_with("<tr>"));
    let texts = rows.map(|row| row.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)));
    texts.map(|texts| texts.filter(|text| !text.is_empty()).collect()).collect()
}

#[test]
#[cfg(unix)]
fn the_report_opens_with_the_answer_and_folds_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let wrong = "fn calculate_minimum_hp(_: Vec<Vec<i32>>) -> i32 {\n\t0 // </pre><script>\r\n}";
    std::fs::write(folder.path().join("<i>.rs"), wrong).unwrap();
    let flags = ["--size", "200,50,100", "--time", "1ms", "--format", "html"];
    let args = [&["compare", "-s", "<i>.rs,table,rolling"][..], &flags].concat();
    let page = dungeon_in(folder.path(), &args, "").out;

    let rows = first_screen(&page);
    let row = |name: &str| rows.iter().find(|row| row[0] == name).unwrap();
    assert_eq!(
        [row("rolling")[2], row("rolling")[4], row("table")[4]],
        ["1.6 kB", "O(n)", "O(mn)"]
    );
    assert_eq!(rows[2], ["&#60;i&#62;.rs", "wrong: it said 0 for [[0]]"]);
    for once in ["said 0", "rolling takes the least memory", "O(mn) grows with the cells"] {
        assert_eq!(page.matches(once).count(), 1, "{once}");
    }
    let (open, rest) = page.split_once("<details>").unwrap();
    assert_eq!((open.matches("<table").count(), open.matches("<svg").count()), (1, 3));
    assert!(rest.contains("{\n    0 // &#60;/pre&#62;&#60;script&#62;\n}</pre>"), "{rest}");
    assert!(!page.contains("<script") && !page.contains("<i>"));
}
