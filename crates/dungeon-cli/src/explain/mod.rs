//! `dungeon explain`.

mod picture;
mod text;

use std::{ffi::OsString, io::Write, path::PathBuf};

use anyhow::{Result, anyhow, ensure};
use dungeon_core::{Grid, Route, Router};
use dungeon_table::{Needs, Table};

use crate::{input, memory::Limit, output::NewFile, strategies::Task};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = input::HELP, value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    /// Also draw the grid as a heat map, with the route
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    options: input::Options,
}

/// The longest side of a grid whose numbers could be shown.
const SMALL: usize = 40;

pub struct Explanation<'a> {
    grid: &'a Grid,
    route: Route,
    /// Only for a small grid.
    needs: Option<Needs>,
}

impl Explanation<'_> {
    /// The first cell at which the knight is down to 1, and so would die with a point less.
    /// `None` if he starts with 1.
    fn fatal_cell(&self) -> Option<(usize, usize)> {
        let mut steps = self.route.cells().zip(self.route.healths());
        steps
            .find(|&(_, health)| health == 1)
            .map(|(cell, _)| cell)
            .filter(|_| self.route.health() > 1)
    }
}

pub fn run(args: &Args, limit: Limit, out: &mut impl Write) -> Result<()> {
    let mut picture = args.svg.as_deref().map(NewFile::svg).transpose()?;
    let input::Loaded { name, grids } = args.options.load(args.input.as_deref(), limit)?;
    ensure!(
        picture.is_none() || grids.len() == 1,
        "{name} holds {} grids, and --svg draws one",
        grids.len()
    );
    let router = dungeon_checkpoint::Checkpoint::default();
    for grid in &grids {
        limit
            .admit(Task::Route(&router), grid)
            .map_err(|why| anyhow!("{name}: the route {why}; `dungeon solve` needs less"))?;
    }
    for (index, grid) in grids.iter().enumerate() {
        let needs = (grid.rows().max(grid.cols()) <= SMALL).then(|| Table.needs(grid));
        let explanation = Explanation { grid, route: router.route(grid), needs };
        if let Some(picture) = picture.take() {
            picture.write(|file| svg::write(file, &picture::draw(&explanation)))?;
        }
        if index > 0 {
            writeln!(out)?;
        }
        text::write(&explanation, text::Screen::detect(), out)?;
    }
    Ok(())
}
