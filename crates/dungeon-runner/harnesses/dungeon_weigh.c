// Counts the bytes that a C or C++ solution has alive. It is linked only into a second build, so
// the timed one and the sanitized one keep the system's allocator.
//
// The heap is counted as it was asked for, without the allocator's overhead. The stack is painted
// before the call, and the deepest byte that has changed afterwards shows how far it grew.

// With this, MinGW's `printf` knows `%zu`.
#define __USE_MINGW_ANSI_STDIO 1  // NOLINT(bugprone-reserved-identifier)

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// More is painted than the 8 MiB that a timed call has. This process has 16 MiB.
enum { PAINTED = 9 << 20, PAINT = 0x5a };

// A block is preceded by a header, of a size that keeps `malloc`'s alignment. It ends in a label.
enum { HEADER = 32, SEAL = 0x5ea1ed01 };

struct label {
    // The block's size, and how far into the system's block it starts.
    size_t size, offset;
    // This tells our blocks from those of a function such as `strdup`.
    size_t seal;
};

static size_t alive, peak, loaded, before;
static uintptr_t bottom;

// Labels and counts the block at `start + offset`.
static void* record(void* start, size_t offset, size_t size) {
    if (!start) return NULL;
    struct label* block = (struct label*)((char*)start + offset);
    block[-1] = (struct label){size, offset, SEAL};
    const size_t now = __atomic_add_fetch(&alive, size, __ATOMIC_RELAXED);
    if (now > peak) peak = now;
    return block;
}

// Stops counting a block. Returns its offset, which is 0 if it is not one of ours.
static size_t forget(void* block) {
    if (!block) return 0;
    volatile struct label* label = (struct label*)block - 1;
    if (label->seal != SEAL) return 0;
    label->seal = 0;
    __atomic_sub_fetch(&alive, label->size, __ATOMIC_RELAXED);
    return label->offset;
}

__attribute__((noinline)) static void paint(void) {
    volatile char stack[PAINTED];
    for (int at = 0; at < PAINTED; at++) stack[at] = PAINT;
    bottom = (uintptr_t)stack;
}  // NOLINT(clang-analyzer-core.StackAddressEscape)

#ifdef __cplusplus
extern "C" {
#endif

void* harness_malloc(size_t size) { return record(malloc(HEADER + size), HEADER, size); }

void* harness_calloc(size_t count, size_t size) {
    return record(calloc(HEADER + count * size, 1), HEADER, count * size);
}

void* harness_realloc(void* block, size_t size) {
    if (!block) return harness_malloc(size);
    const size_t offset = forget(block);
    void* start = realloc((char*)block - offset, offset + size);
    return offset ? record(start, offset, size) : start;
}

void* harness_aligned_alloc(size_t alignment, size_t size) {
    void* start = malloc(HEADER + alignment + size);
    return record(start, HEADER + -((uintptr_t)start + HEADER) % alignment, size);
}

int harness_posix_memalign(void** block, size_t alignment, size_t size) {
    *block = harness_aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}

void harness_free(void* block) { free((char*)block - forget(block)); }

void harness_loaded(void) { loaded = alive; }

void harness_start(void* grid) {
    (void)grid;
    before = alive;
    peak = alive;
    paint();
}

double harness_stop(double health) {
    size_t stack = PAINTED;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    for (volatile char* at = (char*)bottom; stack && *at == PAINT; at++) stack--;
    printf("\n@dungeon memory %zu %zu 0\n", peak - before + stack, loaded);
    return health;
}

#ifdef __cplusplus
}

#include <new>

// A solution's own operators replace these. On Windows, a flag of the linker does that.
#ifdef _WIN32
#define REPLACEABLE
#else
#define REPLACEABLE __attribute__((weak))
#endif

// The standard library's other forms call these four.
REPLACEABLE void* operator new(size_t size, std::align_val_t alignment) {
    void* block = harness_aligned_alloc((size_t)alignment, size);
    return block ? block : throw std::bad_alloc();
}

REPLACEABLE void* operator new(size_t size) {
    void* block = harness_malloc(size);
    return block ? block : throw std::bad_alloc();
}

REPLACEABLE void operator delete(void* block, std::align_val_t) noexcept { harness_free(block); }

REPLACEABLE void operator delete(void* block) noexcept { harness_free(block); }
#endif
