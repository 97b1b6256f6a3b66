//! What is measured of one contender on one grid, or why nothing is.

use std::time::Duration;

use dungeon_core::Health;
use serde::{Deserialize, Serialize};

use crate::timing::Times;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Figures {
    #[serde(skip)]
    pub times: Times,
    /// The most bytes that it held beyond the grid. `None` where that cannot be measured.
    pub memory: Option<Amount>,
    /// By how many bytes its memory may be off, where that is sampled and not counted.
    #[serde(skip)]
    pub margin: u64,
    /// Why its memory could not be measured. It completes "since ...".
    #[serde(skip)]
    pub unweighed: Option<String>,
    /// The cells that it read. `None` for a solution file.
    pub reads: Option<Amount>,
    /// The strategy to whose code it hands this grid.
    pub delegate: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Amount {
    pub value: u64,
    pub is_upper_bound: bool,
}

impl Figures {
    pub fn bytes(&self) -> Option<u64> {
        Some(self.memory?.value)
    }

    /// Whether it was shown to take over `factor` times the memory of `other`.
    pub fn outweighs(&self, other: &Self, factor: f64) -> bool {
        let margin = self.margin.max(other.margin);
        let both = self.bytes().zip(other.bytes());
        both.is_some_and(|(own, other)| own > crate::whole(crate::float(other) * factor) + margin)
    }
}

/// Why a contender has no figures. Each text but a refusal's completes "it ...".
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Dropout {
    /// Its file could not be built or checked.
    Refused {
        why: String,
        compiles: bool,
    },
    /// Its file failed one of the cases that come before the race.
    FailedCheck(String),
    Wrong {
        answer: Option<Health>,
        how: String,
    },
    Crashed(String),
    /// With the grid it is past the `limit`. The `bytes` are unknown if it gave up on the way.
    Needs {
        bytes: Option<u64>,
        limit: u64,
    },
    /// With the timeout, and for a file the sides of some smaller squares that it finishes.
    TimedOut(Duration, Vec<usize>),
    /// It has timed out on a grid that was no larger.
    Hopeless,
}

impl Dropout {
    /// Refuses so many `bytes`, which include the grid, if they are past the `limit`.
    pub(super) fn fit(bytes: u64, limit: u64) -> Result<(), Self> {
        if bytes > limit { Err(Self::Needs { bytes: Some(bytes), limit }) } else { Ok(()) }
    }

    /// What stands in place of a verdict.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Refused { compiles: false, .. } => "does not compile",
            Self::Refused { .. } => "refused",
            Self::FailedCheck(_) | Self::Wrong { .. } => "wrong",
            Self::Crashed(_) => "crashed",
            Self::Needs { .. } | Self::TimedOut(..) | Self::Hopeless => "skipped",
        }
    }

    /// Whether it only met a limit, which is no fault.
    pub fn is_skip(&self) -> bool {
        self.word() == "skipped"
    }
}
