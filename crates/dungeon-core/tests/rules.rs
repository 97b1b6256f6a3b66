//! Routes, survival and the traits.

use std::sync::Arc;

use dungeon_core::{
    Bytes, Grid, GridError, GridView, Health,
    Move::{self, Down, Right},
    Route, Router, Solver, WALL, exit_row, need, survives,
};

fn example() -> Grid {
    Grid::from_rows([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]).unwrap()
}

#[test]
fn a_route_replays_its_moves() {
    let route = Route::new(&example(), [Right, Right, Down, Down]).unwrap();
    assert_eq!((route.health(), route.to_string()), (7, "RRDD".into()));
    assert_eq!(route.moves(), [Right, Right, Down, Down]);
    assert!(route.cells().eq([(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]));
    assert!(route.healths().eq([5, 2, 5, 6, 1]));
    assert_eq!(Route::new(&example(), [Down, Down, Right, Right]).unwrap().health(), 8);
}

#[test]
fn moves_that_do_not_fit_are_refused() {
    let message =
        |moves: &[_]| Route::new(&example(), moves.iter().copied()).unwrap_err().to_string();
    assert_eq!(message(&[Right, Right, Right]), "move 3 steps off the grid from row 1, column 3");
    assert_eq!(
        message(&[Down, Down, Right, Right, Down]),
        "move 5 steps off the grid from row 3, column 3"
    );
    assert_eq!(
        message(&[Down, Right, Down]),
        "the moves end at row 3, column 2, before the last cell"
    );
    assert!(Route::new(&example(), std::iter::repeat(Down)).is_err());
}

#[test]
fn moves_are_parsed_as_people_type_them() {
    let grid = example();
    for text in [
        "RRDD",
        " r r\td d\r\n",
        "R,R,D,D",
        "R → R → D → D",
        r#"["R", "R", "D", "D"]"#,
        "RIGHT-> RIGHT -> DOWN -> DOWN",
        "RightrDownd",
    ] {
        let route = Route::parse(grid.view(), text);
        assert_eq!(route, Route::new(&grid, [Right, Right, Down, Down]), "{text}");
    }
    assert_eq!(Route::parse(grid.view().part(0..1, 0..1), "").unwrap().health(), 3);
}

#[test]
fn text_that_is_no_route_is_refused() {
    let message = |text| Route::parse(example().view(), text).unwrap_err().to_string();
    assert_eq!(
        message("R2D2"),
        "character 2, '2', is not a move: write R for right and D for down"
    );
    assert!(message("→→↓↓").starts_with("character 3, '↓',"));
    assert!(message("RR←DD").starts_with("character 3, '←',"));
    assert!(message("RRDDé").starts_with("character 5, 'é',"));
    assert!(message("righé").starts_with("character 2, 'i',"));
    assert_eq!(message("r, r, r"), "move 3 steps off the grid from row 1, column 3");
    assert_eq!(message(""), "the moves end at row 1, column 1, before the last cell");
}

#[test]
fn a_transposed_route_replays_on_the_transposed_grid() {
    let grid = example();
    let transpose = Grid::from_fn(3, 3, |row, col| grid[(col, row)]).unwrap();
    let route = Route::parse(grid.view(), "RDDR").unwrap();
    assert_eq!(Ok(route.transposed()), Route::parse(transpose.view(), "DRRD"));
}

#[test]
fn survival_starts_at_the_answer() {
    assert_eq!(
        [Health::MIN, 0, 6, 7, Health::MAX].map(|health| survives(&example(), health)),
        [false, false, false, true, true]
    );
    let potions = Grid::from_rows([[i32::MAX, i32::MAX]]).unwrap();
    assert_eq!([0, 1, Health::MAX].map(|health| survives(&potions, health)), [false, true, true]);
}

struct RightFirst;

impl Solver for RightFirst {
    fn name(&self) -> &'static str {
        "right-first"
    }
    fn min_health_of(&self, grid: GridView) -> Health {
        self.route_of(grid).health()
    }
}

impl Router for RightFirst {
    fn route_of(&self, grid: GridView) -> Route {
        Route::follow(grid, |_, _| Right)
    }
}

#[test]
fn the_provided_methods_work_through_pointers() {
    fn check(router: &impl Router) {
        assert_eq!((router.name(), router.min_health(&example())), ("right-first", 7));
        assert_eq!(router.route(&example()).to_string(), "RRDD");
        assert_eq!(router.calculate_minimum_hp(&[vec![-4]]), Ok(5));
        assert_eq!(router.calculate_minimum_hp(&[]), Err(GridError::Empty));
        assert_eq!((router.working_memory(1, 1), router.route_memory(1, 1)), (None, None));
    }
    check(&&RightFirst);
    check(&(Box::new(RightFirst) as Box<dyn Router>));
    check(&(Arc::new(RightFirst) as Arc<dyn Router>));
}

#[test]
fn a_grid_is_taken_however_it_is_held() {
    let (grid, shared) = (example(), Arc::new(example()));
    assert!(survives(&grid, 7) && survives(grid.view(), 7) && survives(&shared, 7));
    let route = RightFirst.route(&grid);
    assert_eq!(Route::new(grid.view(), &route).as_ref(), Ok(&route));
}

#[test]
fn the_recurrence_takes_the_lesser_way_on_and_never_falls_below_one() {
    let needs = [1, 2, 3, 1 << 40, WALL];
    for cell in [i32::MIN, -1, 0, 1, 2, 3, i32::MAX] {
        for (below, right) in needs.iter().flat_map(|&below| needs.map(|right| (below, right))) {
            if below.min(right) < WALL {
                assert_eq!(
                    need(cell, below, right),
                    (below.min(right) - Health::from(cell)).max(1)
                );
            }
        }
    }
    assert_eq!(exit_row(3), [WALL, WALL, 1]);
}

#[test]
fn the_best_move_is_right_on_a_tie() {
    assert_eq!([1, 2, 3].map(|below| Move::best(below, 2)), [Down, Right, Right]);
}

#[test]
fn estimates_saturate() {
    assert_eq!(Bytes(2) * 3 * 4 + Bytes(5), Bytes(29));
    assert_eq!(Bytes::NEED * usize::MAX * usize::MAX + Bytes(1), Bytes(u64::MAX));
}
