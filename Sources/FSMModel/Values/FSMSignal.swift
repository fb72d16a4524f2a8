/// A name with named arguments: an event, an output or a rule's outcome.
public struct FSMSignal: Hashable, Sendable {
  /// The name that the spec uses.
  public var name: String
  /// The arguments, by name.
  public var arguments: [String: FSMValue]

  /// Makes a signal.
  public init(_ name: String, arguments: [String: FSMValue] = [:]) {
    self.name = name
    self.arguments = arguments
  }

  /// Whether `actual` has this name and every argument named here. It may have more.
  package func describes(_ actual: FSMSignal) -> Bool {
    name == actual.name
      && arguments.allSatisfy { actual.arguments[$0.key]?.equals($0.value) ?? false }
  }
}

extension FSMSignal: CustomStringConvertible {
  /// The signal as a spec writes it.
  public var description: String {
    Spelling.dottedName(name) + (arguments.isEmpty ? "" : Spelling.arguments(arguments))
  }
}

extension [FSMSignal] {
  /// Whether `actual` has these signals, in this order.
  package func describe(_ actual: [FSMSignal]) -> Bool {
    count == actual.count && zip(self, actual).allSatisfy { $0.describes($1) }
  }

  /// The list as a scenario writes it.
  package var spelled: String { isEmpty ? "none" : map(\.description).joined(separator: ", ") }
}

extension Dictionary where Key: Comparable {
  /// The pairs in an order that is the same on every run.
  package var inKeyOrder: [(key: Key, value: Value)] { sorted { $0.key < $1.key } }
}

extension Sequence where Element: Hashable {
  /// The first of each set of equal elements, in order.
  package var distinct: [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}
