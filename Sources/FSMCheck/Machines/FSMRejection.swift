/// How a machine turns an event down, beyond returning `nil` or `false`.
public struct FSMRejection<State> {
  enum Way {
    case silently
    case byCallback
    case byThrowing((any Error) -> Bool)
    case byEntering((State) -> Bool)
  }

  let way: Way

  /// Says whether a state is a sink, for a machine that rejects by entering one.
  package var sinkTest: ((State) -> Bool)? {
    guard case .byEntering(let isSink) = way else { return nil }
    return isSink
  }

  /// It gives no sign, so there is no telling. Its state and outputs are still checked.
  public static var silently: Self { Self(way: .silently) }

  /// It tells a callback, which calls the recorder's `reject()`.
  public static var byCallback: Self { Self(way: .byCallback) }

  /// It throws an error of this type. Any other error is a failure.
  public static func byThrowing<Rejection: Error>(_ type: Rejection.Type) -> Self {
    Self(way: .byThrowing { $0 is Rejection })
  }

  /// It throws an error that passes this test. Any other error is a failure.
  public static func byThrowing(where test: @escaping (any Error) -> Bool) -> Self {
    Self(way: .byThrowing(test))
  }

  /// It falls into a sink state.
  ///
  /// The adapter then replays the accepted events on a fresh instance.
  public static func byEntering(where isSink: @escaping (State) -> Bool) -> Self {
    Self(way: .byEntering(isSink))
  }
}
