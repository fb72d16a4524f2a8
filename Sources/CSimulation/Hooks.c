// The runtime's own hooks, which it has on every platform.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <stddef.h>

#include "CSimulation.h"

#define SWIFT_CALL __attribute__((swiftcall))

static _Thread_local FSMControl *threadsControl;

FSMControl *fsmcheck_control(void) {
  return threadsControl;
}

// MARK: The hooks

typedef struct {
  const char *name;
  void *_Atomic *slot;
  /// What another library had put there. It still gets the calls that are not a simulation's.
  void *_Atomic other;
} Hook;

static Hook enqueueHook = {"swift_task_enqueueGlobal_hook"};
static Hook mainExecutorHook = {"swift_task_getMainExecutor_hook"};
static Hook delayHook = {"swift_task_enqueueGlobalWithDelay_hook"};
static Hook deadlineHook = {"swift_task_enqueueGlobalWithDeadline_hook"};

typedef SWIFT_CALL void Enqueue(void *job);

SWIFT_CALL static void enqueue(void *job, Enqueue *original) {
  if (threadsControl) return threadsControl->enqueue(job);

  __typeof__(&enqueue) other = enqueueHook.other;
  return other ? other(job, original) : original(job);
}

typedef SWIFT_CALL FSMExecutor GetExecutor(void);

SWIFT_CALL static FSMExecutor getMainExecutor(GetExecutor *original) {
  if (threadsControl) return threadsControl->mainExecutor;

  __typeof__(&getMainExecutor) other = mainExecutorHook.other;
  return other ? other(original) : original();
}

// Runtimes before Swift 6.3 bring `Task.sleep` to the next two, where it is seen to escape.

typedef SWIFT_CALL void EnqueueAfter(unsigned long long delay, void *job);

SWIFT_CALL static void enqueueAfter(unsigned long long delay, void *job, EnqueueAfter *original) {
  fsmcheck_note_exit(FSMExitTimer);

  __typeof__(&enqueueAfter) other = delayHook.other;
  return other ? other(delay, job, original) : original(delay, job);
}

typedef SWIFT_CALL void EnqueueAt(long long, long long, long long, long long, int clock, void *job);

SWIFT_CALL static void enqueueAt(
  long long seconds, long long nanoseconds, long long leewaySeconds, long long leewayNanoseconds,
  int clock, void *job, EnqueueAt *original
) {
  fsmcheck_note_exit(FSMExitTimer);

  __typeof__(&enqueueAt) other = deadlineHook.other;
  if (other) return other(seconds, nanoseconds, leewaySeconds, leewayNanoseconds, clock, job, original);
  original(seconds, nanoseconds, leewaySeconds, leewayNanoseconds, clock, job);
}

// MARK: Taking control

static bool find(Hook *hook) {
  if (!hook->slot) hook->slot = dlsym(RTLD_DEFAULT, hook->name);
  return hook->slot;
}

static void set(Hook *hook, void *ours) {
  if (!find(hook) || *hook->slot == ours) return;

  atomic_store_explicit(&hook->other, *hook->slot, memory_order_relaxed);
  atomic_store_explicit(hook->slot, ours, memory_order_release);
}

/// A library that saves and restores a hook would be misled by one that stayed.
static void restore(Hook *hook, void *ours) {
  if (hook->slot && *hook->slot == ours) {
    atomic_store_explicit(hook->slot, hook->other, memory_order_release);
  }
}

bool fsmcheck_take_control(FSMControl *control) {
  if (threadsControl || !find(&enqueueHook) || !find(&mainExecutorHook)) return false;

  set(&enqueueHook, enqueue);
  set(&mainExecutorHook, getMainExecutor);
  set(&delayHook, enqueueAfter);
  set(&deadlineHook, enqueueAt);
  threadsControl = control;
  return true;
}

void fsmcheck_give_up_control(void) {
  threadsControl = NULL;
  restore(&enqueueHook, enqueue);
  restore(&mainExecutorHook, getMainExecutor);
  restore(&delayHook, enqueueAfter);
  restore(&deadlineHook, enqueueAt);
}

void fsmcheck_note_exit(FSMExit exit) {
  if (threadsControl && threadsControl->exit == FSMExitNone) threadsControl->exit = exit;
}

// MARK: Tasks

uint64_t fsmcheck_task_of_job(void *job) {
  SWIFT_CALL uint64_t (*number)(void *job) = dlsym(RTLD_DEFAULT, "swift_task_getJobTaskId");
  return number ? number(job) : 0;
}

uint64_t fsmcheck_current_task(void) {
  SWIFT_CALL void *(*currentTask)(void) = dlsym(RTLD_DEFAULT, "swift_task_getCurrent");
  void *task = currentTask ? currentTask() : NULL;
  return task ? fsmcheck_task_of_job(task) : 0;
}
