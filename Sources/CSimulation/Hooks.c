// The runtime's own hooks, which it has on every platform.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stddef.h>

#include "CSimulation.h"

#define SWIFT_CALL __attribute__((swiftcall))

typedef SWIFT_CALL void Enqueue(void *job);
typedef SWIFT_CALL void EnqueueHook(void *job, Enqueue *original);
typedef SWIFT_CALL FSMExecutor GetExecutor(void);
typedef SWIFT_CALL FSMExecutor GetExecutorHook(GetExecutor *original);

static _Thread_local FSMControl *threadsControl;

// Another library may have set a hook first, and it still gets the calls of other threads.
static EnqueueHook *otherEnqueueHook;
static GetExecutorHook *otherMainExecutorHook;

FSMControl *fsmcheck_control(void) {
  return threadsControl;
}

void fsmcheck_set_control(FSMControl *control) {
  threadsControl = control;
}

SWIFT_CALL static void enqueueGlobal(void *job, Enqueue *original) {
  if (threadsControl) {
    threadsControl->enqueue(job);
  } else if (otherEnqueueHook) {
    otherEnqueueHook(job, original);
  } else {
    original(job);
  }
}

SWIFT_CALL static FSMExecutor getMainExecutor(GetExecutor *original) {
  if (threadsControl) return threadsControl->mainExecutor;
  return otherMainExecutorHook ? otherMainExecutorHook(original) : original();
}

bool fsmcheck_install_hooks(void) {
  static EnqueueHook **enqueueHook;
  static GetExecutorHook **mainExecutorHook;
  if (!enqueueHook) enqueueHook = dlsym(RTLD_DEFAULT, "swift_task_enqueueGlobal_hook");
  if (!mainExecutorHook) mainExecutorHook = dlsym(RTLD_DEFAULT, "swift_task_getMainExecutor_hook");
  if (!enqueueHook || !mainExecutorHook) return false;

  if (*enqueueHook != enqueueGlobal) {
    otherEnqueueHook = *enqueueHook;
    *enqueueHook = enqueueGlobal;
  }
  if (*mainExecutorHook != getMainExecutor) {
    otherMainExecutorHook = *mainExecutorHook;
    *mainExecutorHook = getMainExecutor;
  }
  return true;
}

uint64_t fsmcheck_task_of_job(void *job) {
  SWIFT_CALL uint64_t (*number)(void *job) = dlsym(RTLD_DEFAULT, "swift_task_getJobTaskId");
  return number ? number(job) : 0;
}

uint64_t fsmcheck_current_task(void) {
  SWIFT_CALL void *(*currentTask)(void) = dlsym(RTLD_DEFAULT, "swift_task_getCurrent");
  void *task = currentTask ? currentTask() : NULL;
  return task ? fsmcheck_task_of_job(task) : 0;
}
