import CSimulation

extension Simulation {
  /// The simulation that this thread is running.
  static var current: Simulation? {
    fsmcheck_control().map { Unmanaged.fromOpaque($0.pointee.simulation).takeUnretainedValue() }
  }

  /// Takes over this thread's tasks and clocks while `body` runs.
  ///
  /// This holds the real main actor and never suspends. So no other code of the main actor can run
  /// beside that which the simulation runs in its name.
  @MainActor func inControl(_ body: () throws -> Void) throws {

    var control: FSMControl = makeControl()
    let outcome: Result<Void, any Error> = withUnsafeMutablePointer(to: &control) { control in
      guard fsmcheck_take_control(control) else {
        return .failure(Escape(way: .noHooks, route: executors.route))
      }
      defer { fsmcheck_give_up_control() }

      showTime()
      return Result(catching: body)
    }

    // Whatever else went wrong may have come of this.
    if let way = Escape.Way(control.exit) ?? (executors.haveSeenAStray ? .stray : nil) {
      throw Escape(way: way, route: executors.route)
    }
    try outcome.get()
  }

  /// Sets the clocks that this thread sees.
  func showTime() {
    guard let control = fsmcheck_control() else { return }

    let attosecondsInANanosecond: Int64 = 1_000_000_000
    control.pointee.seconds = now.components.seconds
    control.pointee.nanoseconds = now.components.attoseconds / attosecondsInANanosecond
  }

  private func makeControl() -> FSMControl {
    var control = FSMControl(
      simulation: Unmanaged.passUnretained(self).toOpaque(),
      mainExecutor: unsafeBitCast(executors.main, to: FSMExecutor.self),
      enqueue: { job in
        Simulation.current?.enqueue(unsafeBitCast(job, to: UnownedJob.self), in: .pool)
      },
      isExact: executors.route == .exact,
      taskExecutor: executors.preferred,
      seconds: 0,
      nanoseconds: 0,
      enqueueOnMainQueue: { delay, block in
        Simulation.current?.runOnMainQueue(after: .nanoseconds(delay), block)
      },
      didResume: nil,
      exit: .none
    )
    if trace != nil {
      control.didResume = { executor in
        Simulation.current?.trace?.noteResuming(in: Simulation.place(of: executor))
      }
    }
    return control
  }

  private func runOnMainQueue(after delay: Duration, _ block: @escaping () -> Void) {
    nonisolated(unsafe) let block: () -> Void = block
    guard delay > .zero else { return spawn { block() } }

    setTimer(after: delay) { [unowned self] in spawn { block() } }
  }

  private static func place(of executor: FSMExecutor) -> Trace.Place {
    guard let identity = executor.identity else { return .noActor }
    guard identity != fsmcheck_control()?.pointee.mainExecutor.identity else { return .mainActor }

    let actor: AnyObject = Unmanaged.fromOpaque(identity).takeUnretainedValue()
    return .actor(ObjectIdentifier(actor), type: "\(type(of: actor))")
  }
}
