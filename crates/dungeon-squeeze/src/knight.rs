use std::hint::select_unpredictable;

use dungeon_core::Health;

/// The knight as he leaves a cell. With a health of 0 or less he is dead.
#[derive(Clone, Copy, Default)]
pub struct Knight {
    pub health: Health,
    pub row: usize,
    pub col: usize,
}

/// His health on leaving `cell`, by the better of two ways in. The dead stay dead.
pub fn cross(cell: i32, one: Health, other: Health) -> Health {
    let health = select_unpredictable(one > other, one, other);
    select_unpredictable(health > 0, health + Health::from(cell), 0)
}
