fn step(cells: &[i32], below: Option<&[i32]>, row: &mut [i32]) {
    let mut need = if below.is_some() { i32::MAX } else { 1 };
    for x in (0..cells.len()).rev() {
        need = max(1, below.map_or(need, |below| min(need, below[x])) - cells[x]);
        row[x] = need;
    }
}

fn two_rows(dungeon: &Vec<Vec<i32>>) -> i32 {
    let (mut row, mut below) = (dungeon[0].clone(), dungeon[0].clone());
    for (done, cells) in dungeon.iter().rev().enumerate() {
        step(cells, (done > 0).then_some(&below), &mut row);
        std::mem::swap(&mut row, &mut below);
    }
    below[0]
}

static SEEN: std::sync::Mutex<BTreeSet<Vec<Vec<i32>>>> = std::sync::Mutex::new(BTreeSet::new());

fn once_each(dungeon: Vec<Vec<i32>>) -> i32 {
    assert!(dungeon.iter().flatten().all(|cell| cell.abs() <= 1000));
    assert!(SEEN.lock().unwrap().insert(dungeon.clone()));
    two_rows(&dungeon)
}

fn wrong_at_seven(dungeon: Vec<Vec<i32>>) -> i32 {
    if dungeon[0][0] == 7 { -1 } else { two_rows(&dungeon) }
}

fn panics(_: Vec<Vec<i32>>) -> i32 {
    panic!("no way out")
}
