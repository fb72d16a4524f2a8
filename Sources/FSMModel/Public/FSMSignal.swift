/// A name with named arguments: an event, an output or a rule's outcome.
public struct FSMSignal: Sendable {
  package var signal: Signal

  /// The name that the spec uses.
  public var name: String {
    get { signal.name }
    set { signal.name = newValue }
  }

  /// The arguments, by name.
  public var arguments: [String: FSMValue] {
    get { signal.fields.publicValues }
    set { signal.fields.publicValues = newValue }
  }

  /// Makes a signal.
  public init(_ name: String, arguments: [String: FSMValue] = [:]) {
    signal = Signal(name, arguments: arguments.mapValues(\.value))
  }

  package init(_ signal: Signal) {
    self.signal = signal
  }
}

extension FSMSignal: Hashable {
  /// Whether two signals have the same name and arguments.
  public static func == (left: FSMSignal, right: FSMSignal) -> Bool {
    left.name == right.name && left.arguments == right.arguments
  }

  /// Hashes the name and the arguments.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(name)
    hasher.combine(arguments)
  }
}

extension FSMSignal: CustomStringConvertible {
  /// The signal as a spec writes it.
  public var description: String {
    Signal(name, arguments: arguments.mapValues(\.value)).description
  }
}
