import CSimulation
import Foundation

/// The executors on which one adapter's instances run.
///
/// A job that comes to them from outside a simulation is known to be that adapter's. They are never
/// freed, since a task that is left suspended points to them without keeping them alive.
final class Executors: @unchecked Sendable {
  let route: ControlRoute
  let main: UnownedSerialExecutor
  private let pool: UnownedSerialExecutor
  private let exactPool: ExactPool
  private let strays: Strays = .init()

  init(route: ControlRoute) {
    self.route = route
    main = immortal(LaneExecutor(.main, strays: strays)).asUnownedSerialExecutor()
    pool = immortal(LaneExecutor(.pool, strays: strays)).asUnownedSerialExecutor()
    exactPool = immortal(ExactPool(strays: strays))
  }

  /// Whether the code has been heard from outside a simulation.
  var haveSeenAStray: Bool { strays.wereSeen }

  /// The executor that every task prefers on the exact route.
  var preferred: FSMExecutor { exactPool.reference }

  func noteStray() {
    strays.note()
  }

  func run(_ job: UnownedJob, in lane: Lane) {
    switch (route, lane) {
    case (.exact, .main): exactPool.run(job, isolatedTo: main)
    case (.exact, .pool): exactPool.run(job, isolatedTo: nil)
    case (.hooks, .main): job.runSynchronously(on: main)
    // On a serial executor, a job's next hop is enqueued and not made at once.
    case (.hooks, .pool): job.runSynchronously(on: pool)
    }
  }
}

/// Notes, from any thread, that code has run outside its simulation.
final class Strays: @unchecked Sendable {
  private let lock: NSLock = .init()
  private var hasNoted: Bool = false

  var wereSeen: Bool { lock.withLock { hasNoted } }

  func note() {
    lock.withLock { hasNoted = true }
  }

  /// The simulation that this thread is running. If there is none, the caller has strayed.
  func currentSimulation() -> Simulation? {
    let simulation: Simulation? = Simulation.current
    if simulation == nil { note() }
    return simulation
  }
}

/// Stands for the main actor's executor, or for the shared pool.
final class LaneExecutor: SerialExecutor {
  let lane: Lane
  let strays: Strays

  init(_ lane: Lane, strays: Strays) {
    self.lane = lane
    self.strays = strays
  }

  #if !os(Linux)
    // `ExecutorJob` is newer than the oldest systems that are supported.
    func enqueue(_ job: UnownedJob) {
      strays.currentSimulation()?.enqueue(job, in: lane)
    }
  #else
    func enqueue(_ job: consuming ExecutorJob) {
      strays.currentSimulation()?.enqueue(UnownedJob(job), in: lane)
    }
  #endif

  func asUnownedSerialExecutor() -> UnownedSerialExecutor {
    UnownedSerialExecutor(ordinary: self)
  }
}

private func immortal<Object: AnyObject>(_ object: Object) -> Object {
  Unmanaged.passRetained(object).takeUnretainedValue()
}
