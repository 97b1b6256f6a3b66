// Sends a solution's allocations to dungeon_weigh.c, by renaming the functions.

// Other headers declare them again, with differences that are forgiven only in a system's header.
#pragma GCC system_header

void harness_loaded(void), harness_start(void* grid);
double harness_stop(double health);

__typeof__(malloc) harness_malloc;
__typeof__(calloc) harness_calloc;
__typeof__(realloc) harness_realloc;
__typeof__(free) harness_free;
// Windows has no originals of these two.
void* harness_aligned_alloc(size_t alignment, size_t size);
int harness_posix_memalign(void** block, size_t alignment, size_t size);

#define malloc harness_malloc
#define calloc harness_calloc
#define realloc harness_realloc
#define free harness_free
#define aligned_alloc harness_aligned_alloc
#define posix_memalign harness_posix_memalign

#ifdef __cplusplus
namespace std {
using ::malloc, ::calloc, ::realloc, ::free, ::aligned_alloc;
}

// Many solutions turn this off by habit, and the streams would then take 120 kB for buffers.
#define sync_with_stdio(...) sync_with_stdio()
#endif
