//! What figures are measured on.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use sysinfo::{CpuRefreshKind, System};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const PROFILE: &str = if cfg!(debug_assertions) { "debug" } else { "release" };

/// The stack of a pool's threads: as much as a main thread usually has.
const STACK: usize = 8 << 20;

/// The processor's name, or else that of its architecture.
pub static CPU: LazyLock<String> = LazyLock::new(|| {
    let mut system = System::new();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
    brand.filter(|brand| !brand.is_empty()).unwrap_or(std::env::consts::ARCH).into()
});

/// The one that the vector strategies pick here.
pub fn instruction_set() -> &'static str {
    dungeon_simd::sweep::Sweep::all().last().map_or("no vectors", |(name, _)| name)
}

/// A pool of so many threads, or for 0 of one a core. Threads allocate as they start and as they
/// first look for work. They have done both, so none of that is charged to a strategy.
pub fn pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build();
    let pool = pool.with_context(|| format!("cannot start {threads} threads"))?;
    pool.broadcast(|_| rayon::yield_now());
    Ok(pool)
}
