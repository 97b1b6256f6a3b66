//! Racing strategies and solution files, each in a process that it may lose.
//!
//! The source uses these words:
//!
//! - A *contender* is a strategy at one setting, or a solution file.
//! - An *entry* is a contender on one pool of threads.
//! - A *race* is the contenders on one grid and one pool, and has a *row* for each.
//! - A *series* is the races that differ only in the size of their grid.
//! - To *weigh* is to measure memory, in a run that is not timed.
//! - A *worker* is a copy of this program that runs strategies on request.
//!
//! Read `comparison.rs` first, which weighs and then times the entries on one grid after another.
//! `processes.rs` makes those runs, through `worker.rs` for a strategy, whose other end is `serve.rs`.
//! `results.rs` holds what a race found. After the last race, `growth.rs` says how each contender's
//! time grows, and `order.rs` names the order of its memory.

mod comparison;
mod contender;
mod figures;
mod growth;
mod order;
mod processes;
mod protocol;
mod results;
mod serve;
mod subject;
mod worker;

pub use comparison::Comparison;
pub use contender::{Allowance, Code, Contender};
pub use figures::{Dropout, Figures};
pub use growth::{Growth, Series};
pub use results::{Race, Row, captions};
pub use serve::serve_if_asked;
pub use subject::Subject;
pub use worker::{Worker, trace};
