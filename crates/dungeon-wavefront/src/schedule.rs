//! Hands out tiles as they become ready, from the bottom right.
//!
//! Each row and each column of tiles has one edge of needs, which passes through its tiles in turn.
//! A tile is ready once both of its edges have reached it. Threads take only ready tiles, so one
//! that the system has put aside holds up only the tiles that depend on its own.

use std::{
    collections::VecDeque,
    mem::take,
    sync::{Mutex, MutexGuard, PoisonError},
    thread::yield_now,
};

use dungeon_core::{Health, sum_of_products};

/// A tile's position: how many tiles are below it, and how many to its right.
type Place = (usize, usize);

pub struct Schedule<'a>(Mutex<State<'a>>);

struct State<'a> {
    belows: Vec<Edge<'a>>,
    rights: Vec<Edge<'a>>,
    /// Oldest first, which keeps the front near an anti-diagonal.
    ready: VecDeque<Place>,
    unclaimed: usize,
}

struct Edge<'a> {
    /// The tiles that it has been through.
    passed: usize,
    /// Empty while a tile has it.
    needs: &'a mut [Health],
}

/// A tile and its edges. Dropping it hands them on, so not even a panic leaves a thread waiting.
pub struct Tile<'s, 'a> {
    schedule: &'s Schedule<'a>,
    pub place: Place,
    pub below: &'a mut [Health],
    pub right: &'a mut [Health],
}

impl<'a> Schedule<'a> {
    /// Takes the edges below the columns of tiles and right of the rows, each last first.
    pub fn new(
        belows: impl Iterator<Item = &'a mut [Health]>,
        rights: impl Iterator<Item = &'a mut [Health]>,
    ) -> Self {
        let edge = |needs| Edge { passed: 0, needs };
        let (belows, rights): (Vec<_>, Vec<_>) =
            (belows.map(edge).collect(), rights.map(edge).collect());
        let mut ready = VecDeque::with_capacity(belows.len().min(rights.len()));
        ready.push_back((0, 0));
        Self(Mutex::new(State { unclaimed: belows.len() * rights.len(), belows, rights, ready }))
    }

    /// A bound on the bytes that a schedule of so many tiles takes.
    pub fn memory(down: usize, across: usize) -> u64 {
        let each = size_of::<Edge>() + size_of::<Place>();
        sum_of_products(&[&[down, each], &[across, each]])
    }

    /// Waits for a ready tile, unless all are claimed. Sleeping would take longer than most waits.
    pub fn claim(&self) -> Option<Tile<'_, 'a>> {
        loop {
            let mut state = self.state();
            if let Some(place @ (up, left)) = state.ready.pop_front() {
                state.unclaimed -= 1;
                let below = take(&mut state.belows[left].needs);
                let right = take(&mut state.rights[up].needs);
                return Some(Tile { schedule: self, place, below, right });
            } else if state.unclaimed == 0 {
                return None;
            }
            drop(state);
            yield_now();
        }
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Tile<'_, '_> {
    fn drop(&mut self) {
        let (up, left) = self.place;
        let mut state = self.schedule.state();
        state.belows[left] = Edge { passed: up + 1, needs: take(&mut self.below) };
        state.rights[up] = Edge { passed: left + 1, needs: take(&mut self.right) };
        for (up, left) in [(up + 1, left), (up, left + 1)] {
            if let (Some(below), Some(right)) = (state.belows.get(left), state.rights.get(up))
                && (below.passed, right.passed) == (up, left)
            {
                state.ready.push_back((up, left));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_that_is_held_stops_only_those_that_depend_on_it() {
        let (mut below, mut right) = ([0; 2], [0; 3]);
        let schedule = Schedule::new(below.chunks_mut(1), right.chunks_mut(1));
        let next = || schedule.claim().map(|tile| tile.place);
        assert_eq!([next(), next()], [Some((0, 0)), Some((1, 0))]);
        let held = schedule.claim().unwrap();
        assert_eq!((held.place, next()), ((0, 1), Some((2, 0))));
        assert!(schedule.state().ready.is_empty());
        drop(held);
        assert_eq!([next(), next(), next()], [Some((1, 1)), Some((2, 1)), None]);
    }
}
