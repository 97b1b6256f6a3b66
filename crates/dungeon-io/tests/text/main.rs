//! Text as people paste, type and save it.

mod damage;
mod forms;
mod read;
mod skipping;
