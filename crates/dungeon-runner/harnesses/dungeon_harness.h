// What the harnesses of C and C++ share. It comes before the solution, out of reach of its macros.

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef _MSC_VER
#error "this Clang is for Visual Studio; install the GCC or Clang of MinGW-w64"
#endif

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

#ifdef _WIN32
// These are declared here, since <windows.h> would take names that solutions use.
int __stdcall QueryPerformanceCounter(long long*), __stdcall QueryPerformanceFrequency(long long*);
unsigned __stdcall SetErrorMode(unsigned);
#endif

static long long harness_nanos;

#ifdef DUNGEON_WEIGHED
#include "dungeon_weigh.h"
#else
static void harness_loaded(void) {}

static long long harness_now(void) {
#ifdef _WIN32
    long long ticks, per_second;
    QueryPerformanceFrequency(&per_second);
    QueryPerformanceCounter(&ticks);
    return ticks * (1e9L / per_second);
#elif defined(__APPLE__)
    // There, `CLOCK_MONOTONIC` counts only whole microseconds.
    return clock_gettime_nsec_np(CLOCK_UPTIME_RAW);
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
#endif
}

static void harness_start(void* grid) {
    harness_nanos -= harness_now();
    // The optimiser may move no work on the grid to before this point.
    __asm__ volatile("" : : "r"(grid) : "memory");
}

static double harness_stop(double health) {
    // Nor may it put off working out the answer.
    volatile double known = health;
    harness_nanos += harness_now();
    return known;
}
#endif

#ifdef __cplusplus
}
#endif

// Copies the cells, and calls the solution between `harness_start` and `harness_stop`. That call is
// never inlined, so that the solution's local variables lie below the harness's on the stack.
static double harness_call(const int* cells, int rows, int cols);

// An exception should end the process, with its message.
int main(void) {  // NOLINT(bugprone-exception-escape)
    harness_loaded();
    // What was printed before a crash must not be lost in a buffer.
#ifdef _WIN32
    // Windows has no line buffering. It would also change the cells' bytes as if they were text,
    // and keep a process that has crashed alive behind a dialog.
    setvbuf(stdout, NULL, _IONBF, 0);
    _setmode(0, _O_BINARY);
    SetErrorMode(/* SEM_NOGPFAULTERRORBOX */ 2);
#else
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#endif
    // Messages have a buffer of their own, which is flushed before each wait for a request.
    FILE* messages = fdopen(1, "w");
    fputs("\n@dungeon ready\n", messages);
    char request[64];
    int *cells = NULL, rows = 0, cols = 0, first = 0, calls = 0;
    while (fflush(messages) == 0 && fgets(request, sizeof request, stdin)) {
        if (sscanf(request, "grid %d %d", &rows, &cols) == 2) {
            free(cells);
            cells = (int*)calloc(rows, sizeof *cells * cols);
            if (!cells || !fread(cells, sizeof *cells * cols, rows, stdin)) break;
        } else if (cells && sscanf(request, "%*s %d %d", &first, &calls) == 2) {
            double answers[calls];
            harness_nanos = 0;
            for (int call = 0; call < calls; call++) {
                cells[0] = first + call;
                answers[call] = harness_call(cells, rows, cols);
            }
            fflush(stdout);
            fprintf(messages, "\n@dungeon answers %lld", harness_nanos);
            for (int call = 0; call < calls; call++) fprintf(messages, "\t%.17g", answers[call]);
            fputs("\n", messages);
        }
    }
    free(cells);
}

// The solution's own `main` is compiled, but never linked.
#define main(...) static harness_unused(__VA_ARGS__)
