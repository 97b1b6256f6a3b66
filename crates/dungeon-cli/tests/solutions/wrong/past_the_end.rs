// expect: [[0]]
// expect: past_the_end.rs:5:
impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        dungeon[dungeon.len()][0]
    }
}
