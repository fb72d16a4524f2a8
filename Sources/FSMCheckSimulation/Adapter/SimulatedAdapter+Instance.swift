import FSMCheck

extension SimulatedAdapter {
  /// A running object, with its world.
  public final class Instance: @unchecked Sendable {
    private let behaviour: Behaviour
    private let world: FSMWorld
    private var object: Object?

    /// How the tasks of the last move were run.
    private var report: ScheduleReport?
    /// Counts the moves, so that a `send` that returns late can tell that it does.
    private var moveCount: Int = 0
    /// Whether the event of this move was accepted, if its `send` has returned and says.
    private var answer: Bool?
    private var thrown: (any Error)?
    private var snapshot: FSMSnapshot<State>?

    private var simulation: Simulation { world.simulation }

    @MainActor init(_ behaviour: Behaviour, on executors: Executors, following schedule: Schedule?)
      throws
    {
      guard !behaviour.hasSinkState else { throw AdapterMisuse.simulatedSink }

      self.behaviour = behaviour
      world = FSMWorld(
        Simulation(on: executors),
        recorder: FSMRecorder(isConnected: true, takesResults: behaviour.resultsAreOutputs))

      report = try run(following: schedule) {
        spawn(as: "start") { [self] in object = try await behaviour.make(world) }
      }
      guard object != nil else { throw AdapterMisuse.neverReturned(closure: "make") }
    }

    /// - Parameter names: What a trace calls the task of each event.
    /// - Returns: Whether an event was accepted, or `nil` if there is no telling.
    @MainActor func make(
      _ move: Serialized<Move<Event>>, naming names: [String], following schedule: Schedule?
    ) throws -> Bool? {
      moveCount += 1
      answer = nil

      var names: ArraySlice<String> = names[...]
      report = try run(following: schedule) { try begin(move.value, naming: &names) }

      let accepted: Bool? = behaviour.acceptanceRules.acceptance(
        answer: answer, recorder: world.recorder)
      guard case .send = move.value else { return nil }
      return accepted
    }

    @MainActor func observe() throws -> Serialized<FSMSnapshot<State>> {
      try run {
        spawn { [self] in snapshot = try await readObject() }
      }
      guard var seen = snapshot.take() else { throw AdapterMisuse.neverReturned(closure: "state") }

      let notes: FSMRecorder.Notes? = world.recorder.takeNotes()
      seen.via = try notes?.enteredStates(as: State.self)
      seen.outputs = notes?.outputs.map(FSMSignal.init)
      seen.pending = simulation.waiters.calls
      seen.schedule = report
      seen.nextWaking = simulation.nextWaking
      return Serialized(seen)
    }

    /// Frees the object inside the simulation, since it may cancel its tasks as it goes.
    @MainActor func end() {
      // The test is over, so nothing that happens now is a result.
      _ = try? run {
        spawn { [self] in
          if let last = object.take() { await behaviour.tearDown?(last) }
        }
        try simulation.end()
      }
    }

    private func begin(_ move: Move<Event>, naming names: inout ArraySlice<String>) throws {
      switch move {
      case .send(let event):
        let event = Serialized(event)
        spawn(as: names.popFirst()) { [self, moveCount] in
          try await send(event.value, inMove: moveCount)
        }
      case .wait(let time):
        try simulation.wait(.milliseconds(time))
      case .answer(let call, let result):
        try simulation.answer(call: call, with: result)
      case .together(let moves):
        for move in moves { try begin(move, naming: &names) }
      }
    }

    @MainActor private func send(_ event: Event, inMove move: Int) async throws {
      guard let object else { return }

      var accepted: Bool? = false
      do {
        if try await behaviour.isEnabled?(object, event) != false {
          accepted = try await behaviour.deliver(object, event, world.recorder)
        }
      } catch let error where simulation.isTheWorldsDoing(error) {
        accepted = nil
      } catch {
        accepted = try behaviour.acceptanceRules.answer(forThrown: error)
      }
      if move == moveCount { answer = accepted }
    }

    @MainActor private func readObject() async throws -> FSMSnapshot<State> {
      guard let object else { throw AdapterMisuse.startFailed }

      var snapshot = FSMSnapshot(state: try await behaviour.readState(object))
      if let data = try await behaviour.readData?(object) {
        snapshot.fields = Reflection.fields(of: data)
      }
      return snapshot
    }

    /// Runs the simulation, and throws the first error that one of the user's closures threw.
    @discardableResult
    @MainActor private func run(following schedule: Schedule? = nil, _ body: () throws -> Void)
      throws -> ScheduleReport?
    {
      let report: ScheduleReport? = try simulation.run(following: schedule, body)
      if let error = thrown.take() { throw error }
      return report
    }

    private func spawn(as name: String? = nil, _ work: @escaping @MainActor () async throws -> Void)
    {
      simulation.spawn { [self] in
        do {
          guard let name, let trace = simulation.trace else { return try await work() }
          try await trace.run(as: name, work)
        } catch {
          thrown = thrown ?? error
        }
      }
    }
  }
}
