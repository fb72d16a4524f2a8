// Takes the place of the runtime's functions that make a task and move it between executors.

#include "Interposing.h"

#if CAN_INTERPOSE

#include <stdlib.h>

// MARK: Making a task

typedef struct {
  void *task;
  void *initialContext;
} NewTask;

/// The runtime's `InitialTaskExecutorRefPreferenceTaskOptionRecord`.
typedef struct {
  size_t kind;
  void *nextOption;
  FSMExecutor executor;
} PreferenceOption;

static const size_t preferenceKind = 5;

/// A task with no preference takes over an idle actor without being enqueued. No other task could
/// then come first, and most races would be hidden.
INTERPOSER __attribute__((swiftcall)) NewTask
swift_task_create(size_t flags, void *options, void *resultType, void *entry, void *closure) {
  FSMControl *control = exactControl();
  if (!control) return ORIGINAL(swift_task_create)(flags, options, resultType, entry, closure);

  PreferenceOption preference = {preferenceKind, options, control->taskExecutor};
  return ORIGINAL(swift_task_create)(flags, &preference, resultType, entry, closure);
}

// MARK: Tracing hops

#define ASYNC_CALL __attribute__((swiftasynccall))
#define ASYNC_CONTEXT __attribute__((swift_async_context))

typedef ASYNC_CALL void Resume(void *ASYNC_CONTEXT context);

typedef struct {
  void *context;
  Resume *resume;
  FSMExecutor executor;
} Hop;

ASYNC_CALL static void reportAndResume(void *ASYNC_CONTEXT storedHop) {
  Hop hop = *(Hop *)storedHop;
  free(storedHop);

  FSMControl *control = fsmcheck_control();
  if (control && control->didResume) control->didResume(hop.executor);
  return hop.resume(hop.context);
}

INTERPOSER ASYNC_CALL void
swift_task_switch(void *ASYNC_CONTEXT context, Resume *resume, FSMExecutor executor) {
  FSMControl *control = fsmcheck_control();
  Hop *hop = control && control->didResume ? malloc(sizeof(Hop)) : NULL;
  if (!hop) return ORIGINAL(swift_task_switch)(context, resume, executor);

  *hop = (Hop){context, resume, executor};
  return ORIGINAL(swift_task_switch)(hop, reportAndResume, executor);
}

#endif
