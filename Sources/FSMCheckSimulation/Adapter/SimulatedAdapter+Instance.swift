import FSMCheck

extension SimulatedAdapter {
  /// A running object, with its world.
  public final class Instance: @unchecked Sendable {
    private let behaviour: Behaviour
    private let nameEvent: ((Event) -> Any)?
    private let world: FSMWorld
    private var object: Object?

    /// How the tasks of the last move were run.
    private var report: ScheduleReport?
    /// Counts the moves, so that a `send` that returns late can tell that it does.
    private var moveCount: Int = 0
    /// Whether the event of this move was accepted, if its `send` has returned and says.
    private var answer: Bool?
    /// The first error that one of the user's closures threw in this move.
    private var thrown: (any Error)?

    /// What was last read of the object.
    private var state: State?
    private var data: Fields?
    private var hasBeenRead: Bool = false

    private var simulation: Simulation { world.simulation }

    @MainActor init(of adapter: SimulatedAdapter, following schedule: Schedule?) throws {
      guard !adapter.behaviour.hasSinkState else { throw AdapterMisuse.simulatedSink }

      behaviour = adapter.behaviour
      nameEvent = adapter.specNames.nameEvent
      world = FSMWorld(
        Simulation(on: try adapter.stage.executors()),
        recorder: FSMRecorder(isConnected: true, takesResults: behaviour.resultsAreOutputs))

      report = try run("at the start", following: schedule) { startMaking() }
      guard object != nil else { throw AdapterMisuse.neverReturned(closure: "make") }
    }

    /// - Returns: Whether an event was accepted, or `nil` if there is no telling.
    @MainActor func make(_ move: Serialized<Move<Event>>, following schedule: Schedule?) throws
      -> Bool?
    {
      var names: ArraySlice<String> =
        schedule?.isTraced == true ? taskNames(for: move.value.events)[...] : []
      report = try run(occasion(of: move.value), following: schedule) {
        try begin(move.value, naming: &names)
      }

      let accepted: Bool? = takeAcceptance()
      guard case .send = move.value else { return nil }
      return accepted
    }

    @MainActor func observe() throws -> Serialized<FSMSnapshot<State>> {
      try run("as its state was read") { startReading() }

      let notes: FSMRecorder.Notes? = world.recorder.takeNotes()
      var snapshot = FSMSnapshot(
        state: try takeState(), via: try notes?.enteredStates(as: State.self),
        outputs: notes?.outputs.map(FSMSignal.init))
      snapshot.fields = data
      snapshot.pending = simulation.waiters.calls
      snapshot.schedule = report
      snapshot.nextWaking = simulation.nextWaking
      return Serialized(snapshot)
    }

    /// Sends an event and observes the result, in one turn at the controls.
    @MainActor func reply(to event: Event, by writer: ReplyWriter<State>) throws -> MachineReply {
      try run(occasion(of: .send(event))) {
        startSending(event, as: nil)
        try simulation.settle()
        startReading()
      }

      var reply: MachineReply = try writer.reply(
        accepted: takeAcceptance(), notes: world.recorder.takeNotes(), state: takeState())
      if let data { reply.fields = data }
      reply.pending = simulation.waiters.calls
      return reply
    }

    /// Frees the object inside the simulation, since it may cancel its tasks as it goes.
    @MainActor func end() {
      // The test is over, so nothing that happens now is a result.
      _ = try? simulation.run {
        simulation.spawn { [self] in
          if let last = object.take() { await behaviour.tearDown?(last) }
        }
        try simulation.end()
      }
    }

    /// - Parameter occasion: What to say was happening, if work escapes.
    @discardableResult
    @MainActor private func run(
      _ occasion: @autoclosure () -> String, following schedule: Schedule? = nil,
      _ body: () throws -> Void
    ) throws -> ScheduleReport? {
      moveCount += 1
      do {
        let report: ScheduleReport? = try simulation.run(following: schedule, body)
        if let error = thrown.take() { throw error }
        return report
      } catch let escape as Escape {
        throw escape.misuse(occasion())
      }
    }

    private func begin(_ move: Move<Event>, naming names: inout ArraySlice<String>) throws {
      switch move {
      case .send(let event):
        startSending(event, as: names.popFirst())
      case .wait(let time):
        try simulation.wait(.milliseconds(time))
      case .answer(let call, let result):
        try simulation.answer(call: call, with: result)
      case .together(let moves):
        for move in moves { try begin(move, naming: &names) }
      }
    }

    // MARK: The user's closures

    private func startMaking() {
      simulation.spawn(as: "start") { [self] in
        do {
          object = try await behaviour.make(world)
        } catch {
          thrown = thrown ?? error
        }
      }
    }

    private func startSending(_ event: Event, as name: String?) {
      nonisolated(unsafe) let event: Event = event
      simulation.spawn(as: name) { [self, moveCount] in
        guard let object else { return }

        var accepted: Bool? = false
        do {
          if try await behaviour.isEnabled?(object, event) != false {
            accepted = try await behaviour.deliver(object, event, world.recorder)
          }
        } catch {
          accepted = answer(forThrown: error)
        }
        if moveCount == self.moveCount { answer = accepted }
      }
    }

    private func answer(forThrown error: any Error) -> Bool? {
      do {
        return try behaviour.acceptanceRules.answer(forThrown: error)
      } catch {
        if !simulation.isTheWorldsDoing(error) { thrown = thrown ?? error }
        return nil
      }
    }

    private func takeAcceptance() -> Bool? {
      behaviour.acceptanceRules.acceptance(answer: answer.take(), recorder: world.recorder)
    }

    private func startReading() {
      hasBeenRead = false
      simulation.spawn { [self] in
        guard let object else { return }
        do {
          state = try await behaviour.readState(object)
          if let values = try await behaviour.readData?(object) {
            data = Reflection.fields(of: values)
          }
          hasBeenRead = true
        } catch {
          thrown = thrown ?? error
        }
      }
    }

    private func takeState() throws -> State? {
      guard hasBeenRead else { throw AdapterMisuse.neverReturned(closure: "state") }
      return state.take()
    }

    // MARK: Words

    private func occasion(of move: Move<Event>) -> String {
      switch move {
      case .wait: "in a wait"
      case .answer: "on the answer to a call"
      case .send, .together: "on " + Spelling.cited(move.events.map(name).joined(separator: " & "))
      }
    }

    /// What a trace calls the tasks that send these events.
    private func taskNames(for events: [Event]) -> [String] {
      let names: [String] = events.map(name)
      guard names.distinct.count < names.count else { return names }
      return names.enumerated().map { place, name in "\(name) #\(place + 1)" }
    }

    private func name(of event: Event) -> String {
      Reflection.signal(for: nameEvent?(event) ?? event).description
    }
  }
}
