// expect: The solution said 1.
// expect: Its output on this grid ends:\n    [1, 1
// expect: `one-padding`
pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
    let cols = dungeon[0].len();
    let mut needs = vec![1; cols + 1];
    needs[cols - 1] = 1;
    for row in dungeon.iter().rev() {
        for x in (0..cols).rev() {
            needs[x] = max(1, min(needs[x], needs[x + 1]) - row[x]);
        }
    }
    print!("{needs:?}");
    needs[0]
}
