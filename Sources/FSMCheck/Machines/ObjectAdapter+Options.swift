extension ObjectAdapter {
  /// Says how the machine rejects an event. Call it again if it has several ways.
  public func rejects(_ rejection: FSMRejection<State>) -> Self {
    changing { $0.rejections.append(rejection.way) }
  }

  /// Shows the machine's variables, by their names in the spec.
  public func data(_ read: @escaping (Object) throws -> [String: Any?]) -> Self {
    changing {
      $0.readData = read
      $0.immediate?.readData = read
    }
  }

  /// Shows an actor's variables, by their names in the spec.
  public func data(_ read: @escaping @Sendable (Object) async throws -> [String: Any?]) -> Self {
    changing {
      $0.readData = read
      $0.immediate = nil
    }
  }

  /// Waits, after the start and after each event, until the machine's effects have been fed back.
  public func settle(_ wait: @escaping @Sendable (Object) async throws -> Void) -> Self {
    changing { $0.settle = wait }
  }

  /// Ends an instance's work before the next one is made.
  public func tearDown(_ finish: @escaping @Sendable (Object) async -> Void) -> Self {
    changing { $0.finish = finish }
  }

  /// Names states another way: return a string, a value to name by its case or type, or an array for several regions.
  public func namingStates(_ name: @escaping (State) -> Any) -> Self {
    changing { $0.nameState = name }
  }

  /// Names events another way: return a string, an `FSMSignal`, or a value to name by its case or type.
  public func namingEvents(_ name: @escaping (Event) -> Any) -> Self {
    changing { $0.nameEvent = name }
  }

  /// Builds an event from whatever arguments the spec gives, rather than picking it from the samples.
  public func event(_ name: String, build: @escaping (FSMArguments) throws -> Event) -> Self {
    changing { $0.builders[name] = build }
  }

  private func changing(_ change: (inout Self) -> Void) -> Self {
    var copy: Self = self
    change(&copy)
    return copy
  }
}
