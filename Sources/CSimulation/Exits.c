// Takes the place of the functions by which work goes to another thread.
//
// Blocks for the main queue stay in the simulation. Anything else is noted and then let through,
// as its caller may block until it has run.

#include "Interposing.h"

#if CAN_INTERPOSE

#include <pthread.h>
#include <sys/timerfd.h>

typedef void (^Block)(void);

static void note(FSMExit exit) {
  FSMControl *control = fsmcheck_control();
  if (control && control->exit == FSMExitNone) control->exit = exit;
}

/// The control, if it takes the blocks of this queue.
static FSMControl *controlOf(void *queue) {
  FSMControl *control = exactControl();
  return control && queue == dlsym(RTLD_DEFAULT, "_dispatch_main_q") ? control : NULL;
}

// MARK: Queues

INTERPOSER void dispatch_async(void *queue, Block block) {
  FSMControl *control = controlOf(queue);
  if (control) return control->enqueueOnMainQueue(0, block);

  note(FSMExitQueue);
  ORIGINAL(dispatch_async)(queue, block);
}

/// A deadline with its top bit clear is the uptime in nanoseconds.
INTERPOSER void dispatch_after(int64_t deadline, void *queue, Block block) {
  FSMControl *control = controlOf(queue);
  int64_t now;
  bool isSimulated =
    control && deadline >= 0
    && !__builtin_mul_overflow(uptimeAtStart + control->seconds, nanosecondsInASecond, &now);
  if (isSimulated) return control->enqueueOnMainQueue(deadline - now - control->nanoseconds, block);

  note(FSMExitTimer);
  ORIGINAL(dispatch_after)(deadline, queue, block);
}

INTERPOSER void dispatch_async_f(void *queue, void *context, void *work) {
  note(FSMExitQueue);
  ORIGINAL(dispatch_async_f)(queue, context, work);
}

INTERPOSER void dispatch_barrier_async(void *queue, Block block) {
  note(FSMExitQueue);
  ORIGINAL(dispatch_barrier_async)(queue, block);
}

INTERPOSER void dispatch_group_async(void *group, void *queue, Block block) {
  note(FSMExitQueue);
  ORIGINAL(dispatch_group_async)(group, queue, block);
}

INTERPOSER void dispatch_group_notify(void *group, void *queue, Block block) {
  note(FSMExitQueue);
  ORIGINAL(dispatch_group_notify)(group, queue, block);
}

// MARK: Timers

INTERPOSER void dispatch_after_f(int64_t deadline, void *queue, void *context, void *work) {
  note(FSMExitTimer);
  ORIGINAL(dispatch_after_f)(deadline, queue, context, work);
}

INTERPOSER void
dispatch_source_set_timer(void *source, int64_t start, uint64_t interval, uint64_t leeway) {
  note(FSMExitTimer);
  ORIGINAL(dispatch_source_set_timer)(source, start, interval, leeway);
}

/// A run loop's timers come here.
INTERPOSER int
timerfd_settime(int timer, int flags, const struct itimerspec *new, struct itimerspec *old) {
  note(FSMExitTimer);
  return ORIGINAL(timerfd_settime)(timer, flags, new, old);
}

// MARK: Threads

// A sanitizer takes this function's place itself, and cannot do without it.
#if !__has_feature(thread_sanitizer) && !__has_feature(address_sanitizer)
INTERPOSER int pthread_create(
  pthread_t *restrict thread, const pthread_attr_t *restrict attributes, void *(*work)(void *),
  void *restrict context
) {
  note(FSMExitThread);
  return ORIGINAL(pthread_create)(thread, attributes, work, context);
}
#endif

#endif
