import FSMCheck

/// All that is outside one simulated instance: the time, whatever it calls, and whoever hears it.
public struct FSMWorld: Sendable {
  /// What a call throws when a test answers it with `failure`, unless it is given another error.
  public struct CallFailure: Error {
    /// Makes one.
    public init() {}
  }

  let simulation: Simulation
  let recorder: FSMRecorder

  init(_ simulation: Simulation, recorder: FSMRecorder) {
    self.simulation = simulation
    self.recorder = recorder
  }

  /// The clock on which tests wait.
  public var clock: FSMClock { FSMClock(simulation: simulation) }

  /// Makes a call that the spec names, and suspends until a test answers it.
  ///
  /// - Parameters:
  ///   - name: The name that follows `calls` in the spec.
  ///   - arguments: Those to compare with the spec's, by their names there.
  ///   - value: What to return on `success`.
  ///   - error: What to throw on `failure`.
  /// - Returns: `value`.
  /// - Throws: `error`, or `CancellationError` as soon as the task is cancelled.
  public func call<Value>(
    _ name: String,
    arguments: [String: Any?] = [:],
    returning value: Value = (),
    throwing error: any Error = CallFailure()
  ) async throws -> Value {
    switch try await simulation.call(Signal(name, fields: Reflection.fields(of: arguments))) {
    case .success:
      return value
    case .failure:
      simulation.waiters.failureTypes.insert(ObjectIdentifier(type(of: error)))
      throw error
    }
  }

  /// Notes an output, named by its case or type. An array is several outputs, and `nil` is none.
  public func emit(_ output: Any?) {
    guard simulation.isCurrent, let output else { return }

    simulation.trace?.note("emits \(Reflection.signals(for: output).spelled)")
    recorder.emit(output)
  }

  /// Notes that a state was entered, so that those passed through are checked too.
  public func entered(_ state: Any) {
    if simulation.isCurrent { recorder.entered(state) }
  }

  /// Notes that the event being sent was rejected.
  public func reject() {
    if simulation.isCurrent { recorder.reject() }
  }
}

extension FSMWorld: CustomReflectable {
  /// Has no parts, so that a state which holds the world does not show the simulation as its data.
  public var customMirror: Mirror { Mirror(self, children: [], displayStyle: .struct) }
}
