// What a simulation needs of the Swift runtime and the system that cannot be said in Swift.
//
// All of it acts only on a thread that has set a control. Every other call is passed on unchanged.

#ifndef FSMCHECK_SIMULATION_H
#define FSMCHECK_SIMULATION_H

#include <stdbool.h>
#include <stdint.h>

#pragma clang assume_nonnull begin

/// An executor, as the runtime passes it.
typedef struct {
  void *_Nullable identity;
  uintptr_t implementation;
} FSMExecutor;

/// The ways in which work is seen to leave a simulation.
typedef enum __attribute__((enum_extensibility(closed))) {
  FSMExitNone,
  FSMExitQueue,
  FSMExitThread,
  FSMExitTimer,
  FSMExitBlockingSleep,
  FSMExitMainQueueSync,
} FSMExit;

/// What the thread that runs a simulation does in place of what the system would.
typedef struct {
  void *simulation;
  FSMExecutor mainExecutor;
  void (*enqueue)(void *job);

  /// Whether every new task prefers `taskExecutor`, and the system's clocks show the time below.
  bool isExact;
  FSMExecutor taskExecutor;
  int64_t seconds;
  int64_t nanoseconds;
  void (*enqueueOnMainQueue)(int64_t delayInNanoseconds, void (^block)(void));

  /// If there is one, it is called each time that a task goes on after an `await`.
  void (*_Nullable didResume)(FSMExecutor executor);

  /// The first that was taken.
  FSMExit exit;
} FSMControl;

/// The control of the calling thread.
FSMControl *_Nullable fsmcheck_control(void);

/// Sets the calling thread's control, and the runtime's hooks. Only one thread may have a control.
///
/// False if the runtime has no hooks, or the thread has a control already.
bool fsmcheck_take_control(FSMControl *control);
void fsmcheck_give_up_control(void);

/// Does nothing on a thread that has no control.
void fsmcheck_note_exit(FSMExit exit);

/// A number that no other task has had, or 0 if there is no telling.
uint64_t fsmcheck_current_task(void);
uint64_t fsmcheck_task_of_job(void *job);

#pragma clang assume_nonnull end

#endif
