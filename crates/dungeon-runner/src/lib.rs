#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod build;
mod call;
mod choice;
mod compile;
pub mod excerpt;
mod folder;
mod guard;
mod harness;
mod language;
mod outline;
mod peer;
mod preprocessor;
mod reply;
mod sanitizer;
pub mod serve;
mod source;
mod timer;
mod weigh;

pub use build::Build;
pub use compile::{DoesNotCompile, Mode};
pub use harness::Harness;
pub use peer::{Ending, Peer, run};
pub use reply::{Failure, Reply, Response};
pub use timer::Timer;
pub use weigh::Weight;
