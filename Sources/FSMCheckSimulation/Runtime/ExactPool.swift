import CSimulation

// `SchedulingExecutor` is experimental, so it is used only with the release that it was tested with.
#if os(Linux) && compiler(>=6.3) && !compiler(>=6.4)
  @_spi(ExperimentalScheduling) import _Concurrency

  /// The executor that every task prefers on the exact route. `Task.sleep` comes to it as well.
  final class ExactPool: TaskExecutor, VirtualTimeExecutor {
    static let isAvailable: Bool = true

    let strays: Strays

    init(strays: Strays) {
      self.strays = strays
    }

    var reference: FSMExecutor { unsafeBitCast(asUnownedTaskExecutor(), to: FSMExecutor.self) }

    func enqueue(_ job: consuming ExecutorJob) {
      strays.currentSimulation()?.enqueue(UnownedJob(job), in: .pool)
    }

    func run(_ job: UnownedJob, isolatedTo actor: UnownedSerialExecutor?) {
      if let actor {
        job.runSynchronously(isolatedTo: actor, taskExecutor: asUnownedTaskExecutor())
      } else {
        job.runSynchronously(on: asUnownedTaskExecutor())
      }
    }
  }

  /// Takes the job that ends a `Task.sleep`.
  protocol VirtualTimeExecutor: SchedulingExecutor {
    var strays: Strays { get }
  }

  extension VirtualTimeExecutor {
    func enqueue<C: Clock>(
      _ job: consuming ExecutorJob, after delay: C.Duration, tolerance: C.Duration?, clock: C
    ) {
      let job = UnownedJob(job)
      guard let simulation = strays.currentSimulation() else { return }
      guard let delay = delay as? Duration else { return strays.note() }

      simulation.trace?.noteSleep(for: delay)
      simulation.setTimer(after: delay) { [unowned simulation] in
        simulation.enqueue(job, in: .pool)
      }
    }

    func enqueue<C: Clock>(
      _ job: consuming ExecutorJob, at instant: C.Instant, tolerance: C.Duration?, clock: C
    ) {
      enqueue(job, after: clock.now.duration(to: instant), tolerance: tolerance, clock: clock)
    }
  }
#else
  /// Stands in for the exact route's executor where there is no such route.
  final class ExactPool: Sendable {
    static let isAvailable: Bool = false

    init(strays: Strays) {}

    var reference: FSMExecutor { FSMExecutor() }

    func run(_ job: UnownedJob, isolatedTo actor: UnownedSerialExecutor?) {}
  }
#endif
