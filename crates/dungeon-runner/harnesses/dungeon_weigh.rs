// Counts the bytes that a Rust solution has alive. It is a part only of a second build, so the
// timed one keeps the solution's allocator.
//
// The heap is counted as it was asked for, without the allocator's overhead. The stack is painted
// before the call, and the deepest byte that has changed afterwards shows how far it grew.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    hint::black_box,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// More is painted than the 8 MiB that a timed call has.
const PAINTED: usize = 9 << 20;
const PAINT: u8 = 0x5a;

static ALIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(freed: usize, taken: usize) {
    ALIVE.fetch_sub(freed, Relaxed);
    PEAK.fetch_max(ALIVE.fetch_add(taken, Relaxed) + taken, Relaxed);
}

// SAFETY: every request is passed on to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(layout.size(), size);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }
}

/// Paints the stack below the caller, and returns the lowest address.
#[inline(never)]
fn paint() -> *const u8 {
    #[allow(clippy::large_stack_arrays)]
    let mut stack = [PAINT; PAINTED];
    black_box(&mut stack).as_ptr()
}

/// Makes the call, and reports its memory. What it frees of the grid is taken off.
pub fn weigh<Health>(call: &mut dyn FnMut() -> Health) -> Health {
    let before = ALIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let bottom = paint();
    // Inlined, the solution would keep its local variables above the paint.
    let health = black_box(call)();
    let mut unused = 0;
    // SAFETY: the frame is gone, but its pages stay mapped, and this thread alone writes to them.
    while unused < PAINTED && unsafe { bottom.add(unused).read_volatile() } == PAINT {
        unused += 1;
    }
    // No Rust code runs before `main`, so loading takes no heap.
    println!("\n@dungeon memory {} 0", PEAK.load(Relaxed) - before + PAINTED - unused);
    health
}
