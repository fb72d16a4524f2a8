/// A name with named arguments: an event, an output, a call or a rule's outcome.
///
/// A path is a list of signals, so its other steps are signals too. See `Signal+Steps`.
package struct Signal: Hashable, Sendable {
  /// The argument that tells apart samples of an event which would otherwise look alike.
  package static let sampleLabel: String = "_sample"

  package var name: String
  package var fields: Fields
  package internal(set) var kind: Kind = .named

  package init(_ name: String, arguments: [String: Value] = [:]) {
    self.init(name, fields: Fields(arguments))
  }

  package init(_ name: String, fields: Fields) {
    self.name = name
    self.fields = fields
  }

  package var arguments: [String: Value] {
    get { fields.values }
    set { fields.values = newValue }
  }

  /// Whether a label is that of something which only some samples of an event need have.
  package static func isPart(_ label: String) -> Bool {
    label.contains(".") || label == sampleLabel
  }

  /// Whether an output or outcome has this name, and agrees in every argument that is named here.
  /// It may have more.
  package func describes(_ actual: Signal) -> Bool {
    guard let named = actual.narrowed(to: name) else { return false }
    return matches(named) { $0.agrees(with: $1) }
  }

  /// Whether two signals are the same, where 1 is 1.0.
  package func equals(_ other: Signal) -> Bool {
    arguments.count == other.arguments.count && names(other)
  }

  /// Whether this event means an adapter's sample, which may have more arguments.
  package func names(_ sample: Signal) -> Bool {
    name == sample.name && matches(sample) { $0.equals($1) }
  }

  private func matches(_ other: Signal, by areAlike: (Value, Value) -> Bool) -> Bool {
    arguments.allSatisfy { label, own in
      guard let value = other.fields.value(named: label, for: own) else {
        return own == .null && Self.isPart(label)
      }
      return areAlike(own, value)
    }
  }

  /// The signal under a name that goes on to the cases inside it, as `succeed.close` does for
  /// `.succeed(.close)`. The payload of such a case is then among its arguments.
  private func narrowed(to wanted: String) -> Signal? {
    guard wanted != name else { return self }
    guard wanted.hasPrefix(name + ".") else { return nil }

    let inner = String(wanted.dropFirst(name.count + 1).prefix { $0 != "." })
    let holder: String? = arguments.inKeyOrder.first { label, value in
      value == .string(inner) && !fields.isPart(label)
    }?.key
    guard let holder else { return nil }

    var narrower: Signal = self
    narrower.name += ".\(inner)"
    narrower.fields.remove(holder)
    narrower.arguments.merge(fields.parts(of: holder)) { $1 }
    return narrower.narrowed(to: wanted)
  }
}

extension Signal: CustomStringConvertible {
  /// The signal as a spec writes it.
  package var description: String {
    switch kind {
    case .named: spelledName + (arguments.isEmpty ? "" : Spelling.arguments(arguments))
    case .wait(let time): "wait " + Spelling.time(time)
    case .expiry: "wait"
    case .stale(place: 1): "stale " + spelledName
    case .stale(let place): "stale \(place) \(spelledName)"
    case .together(let events): events.map(\.description).joined(separator: " & ")
    }
  }

  private var spelledName: String { Spelling.dottedName(name) }
}

extension [Signal] {
  /// Whether `actual` has these signals, in this order.
  package func describe(_ actual: [Signal]) -> Bool {
    elementsEqual(actual) { expected, seen in expected.describes(seen) }
  }

  /// What is left once each of the others has taken away the first signal that it describes.
  package func removing(describedBy others: [Signal]) -> [Signal] {
    var rest: [Signal] = self
    for other in others {
      if let index = rest.firstIndex(where: other.describes) { rest.remove(at: index) }
    }
    return rest
  }

  /// The list as a scenario writes it.
  package var spelled: String {
    isEmpty ? "none" : map(\.description).joined(separator: ", ")
  }
}
