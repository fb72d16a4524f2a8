// Takes the place of the system's clocks.

#include "Interposing.h"

#if CAN_INTERPOSE

#include <sys/time.h>
#include <time.h>

INTERPOSER int clock_gettime(clockid_t clock, struct timespec *time) {
  FSMControl *control = exactControl();
  bool measuresWork = clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
  if (!control || measuresWork) return ORIGINAL(clock_gettime)(clock, time);

  bool isDate = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
  time->tv_sec = (isDate ? dateAtStart : uptimeAtStart) + control->seconds;
  time->tv_nsec = control->nanoseconds;
  return 0;
}

INTERPOSER int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  FSMControl *control = exactControl();
  if (!control) return ORIGINAL(gettimeofday)(time, zone);

  time->tv_sec = dateAtStart + control->seconds;
  time->tv_usec = control->nanoseconds / 1000;
  return 0;
}

INTERPOSER time_t time(time_t *copy) {
  FSMControl *control = exactControl();
  if (!control) return ORIGINAL(time)(copy);

  time_t now = dateAtStart + control->seconds;
  if (copy) *copy = now;
  return now;
}

/// `Thread.sleep` sleeps until the clock has moved, so the clock has to move.
INTERPOSER int nanosleep(const struct timespec *duration, struct timespec *left) {
  FSMControl *control = exactControl();
  if (!control) return ORIGINAL(nanosleep)(duration, left);

  fsmcheck_note_exit(FSMExitBlockingSleep);
  control->seconds += duration->tv_sec + 1;
  return 0;
}

#endif
