// Counts the bytes that a Rust solution has alive. It is a part only of a second build, so the
// timed one keeps the solution's allocator.
//
// The heap is counted as it was asked for, without the allocator's overhead. The stack is painted
// before the call, and the deepest byte that has changed afterwards shows how far it grew.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    collections::HashMap,
    hint::black_box,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

/// More is painted than the 8 MiB that a timed call has.
const PAINTED: usize = 9 << 20;
const PAINT: u8 = 0x5a;

static ALIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// The address of each row of the grid, and whether the row is still there.
static ROWS: OnceLock<HashMap<usize, AtomicBool>> = OnceLock::new();

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(freed: usize, taken: usize) {
    ALIVE.fetch_sub(freed, Relaxed);
    PEAK.fetch_max(ALIVE.fetch_add(taken, Relaxed) + taken, Relaxed);
}

/// Notes that a block is gone, and tells whether it was a row of the grid.
fn was_row(block: *mut u8) -> bool {
    let row = ROWS.get().and_then(|rows| rows.get(&(block as usize)));
    row.is_some_and(|is_there| is_there.swap(false, Relaxed))
}

// SAFETY: every request is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        was_row(block);
        count(layout.size(), size);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // A function that owns the grid may free it as it goes, which must not hide a table.
        if !was_row(block) {
            count(layout.size(), 0);
        }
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

/// Makes the call, and reports its memory.
pub fn weigh<Cell, Health>(
    grid: &mut Vec<Vec<Cell>>,
    solve: &dyn Fn(&mut Vec<Vec<Cell>>) -> Health,
) -> Health {
    ROWS.get_or_init(|| grid.iter().map(|row| (row.as_ptr() as usize, true.into())).collect());
    let before = ALIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let bottom = paint();
    // Inlined, the solution would keep its local variables above the paint.
    let health = black_box(solve)(grid);
    let mut unused = 0;
    // SAFETY: the frame is gone, but its pages stay mapped, and this thread alone writes to them.
    while unused < PAINTED && unsafe { bottom.add(unused).read_volatile() } == PAINT {
        unused += 1;
    }
    // No Rust code runs before `main`, so loading takes no heap.
    println!("\n@dungeon memory {} 0 0", PEAK.load(Relaxed) - before + PAINTED - unused);
    health
}
