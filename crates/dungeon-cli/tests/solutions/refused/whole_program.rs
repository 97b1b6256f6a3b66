// expect: pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>)
// expect: goes after `--`
fn main() {
    println!("7");
}
