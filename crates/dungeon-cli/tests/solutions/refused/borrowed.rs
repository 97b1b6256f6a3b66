// expect: cannot call the method at borrowed.rs:3
impl Solution {
    pub fn calculate_minimum_hp(dungeon: &[Vec<i32>]) -> i32 {
        dungeon[0][0]
    }
}
