// On Linux, a function that a program defines takes the place of a shared library's of that name.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <stddef.h>

#include "CSimulation.h"

#if defined(__linux__) && defined(__GLIBC__) && defined(__LP64__) && __has_extension(swiftasynccc)
#define CAN_INTERPOSE 1
#endif

/// Weak, so that a program that is linked statically gets the library's function and not an error.
#define INTERPOSER __attribute__((weak, visibility("default")))

/// The function whose place `name` has taken.
#define ORIGINAL(name)                                                    \
  ({                                                                      \
    static _Atomic(void *) cache;                                         \
    void *original = atomic_load_explicit(&cache, memory_order_relaxed);  \
    if (!original) {                                                      \
      original = dlsym(RTLD_NEXT, #name);                                 \
      atomic_store_explicit(&cache, original, memory_order_relaxed);      \
    }                                                                     \
    (__typeof__(&name))original;                                          \
  })

static inline FSMControl *exactControl(void) {
  FSMControl *control = fsmcheck_control();
  return control && control->isExact ? control : NULL;
}

/// What the clocks that count from the machine's start show when a simulation starts, in seconds.
static const int64_t uptimeAtStart = 1000000;
/// And the others: 1 January 2026, 00:00 UTC.
static const int64_t dateAtStart = 1767225600;
static const int64_t nanosecondsInASecond = 1000000000;
