// Takes the place of the functions by which work goes to another thread.
//
// Blocks for the main queue stay in the simulation. Anything else is noted and then let through,
// as its caller may block until it has run.

#include "Interposing.h"

#if CAN_INTERPOSE

#include <pthread.h>
#include <sys/timerfd.h>

typedef void (^Block)(void);

/// The control, if it takes the blocks of this queue.
static FSMControl *controlOf(void *queue) {
  FSMControl *control = exactControl();
  return control && queue == dlsym(RTLD_DEFAULT, "_dispatch_main_q") ? control : NULL;
}

// MARK: Queues

INTERPOSER void dispatch_async(void *queue, Block block) {
  FSMControl *control = controlOf(queue);
  if (control) return control->enqueueOnMainQueue(0, block);

  fsmcheck_note_exit(FSMExitQueue);
  ORIGINAL(dispatch_async)(queue, block);
}

/// A deadline is an uptime in nanoseconds, the negative of a date in nanoseconds, or `forever`.
INTERPOSER void dispatch_after(int64_t deadline, void *queue, Block block) {
  const int64_t forever = -1;

  FSMControl *control = controlOf(queue);
  if (!control) {
    fsmcheck_note_exit(FSMExitTimer);
    return ORIGINAL(dispatch_after)(deadline, queue, block);
  }
  if (deadline == forever) return;

  __int128 seconds = (deadline < 0 ? dateAtStart : uptimeAtStart) + control->seconds;
  __int128 now = seconds * nanosecondsInASecond + control->nanoseconds;
  __int128 delay = (deadline < 0 ? -(__int128)deadline : deadline) - now;
  control->enqueueOnMainQueue(delay > 0 ? delay : 0, block);
}

/// The simulation holds the real main queue, so to wait for that would trap.
INTERPOSER void dispatch_sync(void *queue, Block block) {
  if (!controlOf(queue)) return ORIGINAL(dispatch_sync)(queue, block);

  fsmcheck_note_exit(FSMExitMainQueueSync);
  block();
}

/// For the same reason, this would trap in a task that is rightly off the main actor.
INTERPOSER void dispatch_assert_queue_not(void *queue) {
  if (!controlOf(queue)) ORIGINAL(dispatch_assert_queue_not)(queue);
}

INTERPOSER void *dispatch_source_create(void *type, uintptr_t handle, uintptr_t mask, void *queue) {
  bool isNoted = fsmcheck_control() && type != dlsym(RTLD_DEFAULT, "_dispatch_source_type_timer");
  if (isNoted) fsmcheck_note_exit(FSMExitQueue);
  return ORIGINAL(dispatch_source_create)(type, handle, mask, queue);
}

INTERPOSER void dispatch_async_f(void *queue, void *context, void *work) {
  fsmcheck_note_exit(FSMExitQueue);
  ORIGINAL(dispatch_async_f)(queue, context, work);
}

INTERPOSER void dispatch_barrier_async(void *queue, Block block) {
  fsmcheck_note_exit(FSMExitQueue);
  ORIGINAL(dispatch_barrier_async)(queue, block);
}

INTERPOSER void dispatch_group_async(void *group, void *queue, Block block) {
  fsmcheck_note_exit(FSMExitQueue);
  ORIGINAL(dispatch_group_async)(group, queue, block);
}

INTERPOSER void dispatch_group_notify(void *group, void *queue, Block block) {
  fsmcheck_note_exit(FSMExitQueue);
  ORIGINAL(dispatch_group_notify)(group, queue, block);
}

// MARK: Timers

INTERPOSER void dispatch_after_f(int64_t deadline, void *queue, void *context, void *work) {
  fsmcheck_note_exit(FSMExitTimer);
  ORIGINAL(dispatch_after_f)(deadline, queue, context, work);
}

INTERPOSER void
dispatch_source_set_timer(void *source, int64_t start, uint64_t interval, uint64_t leeway) {
  fsmcheck_note_exit(FSMExitTimer);
  ORIGINAL(dispatch_source_set_timer)(source, start, interval, leeway);
}

/// A run loop's timers come here.
INTERPOSER int
timerfd_settime(int timer, int flags, const struct itimerspec *new, struct itimerspec *old) {
  fsmcheck_note_exit(FSMExitTimer);
  return ORIGINAL(timerfd_settime)(timer, flags, new, old);
}

// MARK: Threads

// A sanitizer takes this function's place itself, and cannot do without it.
#if !__has_feature(thread_sanitizer) && !__has_feature(address_sanitizer)
INTERPOSER int pthread_create(
  pthread_t *restrict thread, const pthread_attr_t *restrict attributes, void *(*work)(void *),
  void *restrict context
) {
  fsmcheck_note_exit(FSMExitThread);
  return ORIGINAL(pthread_create)(thread, attributes, work, context);
}
#endif

#endif
