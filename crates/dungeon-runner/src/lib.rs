#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod build;
mod call;
mod choice;
mod compile;
pub mod excerpt;
mod failure;
mod folder;
mod guard;
mod harness;
mod language;
mod outline;
mod peer;
mod preprocessor;
mod sanitizer;
pub mod serve;
mod source;
mod timer;
mod weigh;

pub use build::Build;
pub use compile::{DoesNotCompile, Mode};
pub use failure::Failure;
pub use harness::{Harness, Reply, Response};
pub use peer::{Ending, Peer, Run, run};
pub use timer::Timer;
pub use weigh::Weight;
