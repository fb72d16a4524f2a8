/// Values by name, as an implementation shows them: its data, or the arguments of a signal.
package struct Fields: Sendable {
  /// The parts of a value are under its name and theirs, with a dot between.
  package var values: [String: Value]
  /// The text of each value that has parts, for a spec that declares it a `String`. It says nothing
  /// that `values` do not, so equality takes no account of it.
  package var texts: [String: String]
  /// A value that was left out for being past a limit, as the start of a sentence about it.
  package var excess: String?

  package init(_ values: [String: Value] = [:], texts: [String: String] = [:]) {
    self.values = values
    self.texts = texts
  }

  /// The value of a name. A part of `nil` is `nil`, and a part of an empty list is empty.
  package subscript(name: String) -> Value? {
    if let value = values[name] { return value }
    guard let dot = name.lastIndex(of: "."), let whole = self[String(name[..<dot])] else {
      return nil
    }
    return whole == .null || whole == .list([]) ? whole : nil
  }

  /// What a part comes to where its whole is shown without it, as a case that has no such payload
  /// is: `nil`, or a `nil` for each element of a list.
  package func absentPart(_ name: String) -> Value? {
    guard let dot = name.lastIndex(of: ".") else { return nil }
    let whole = String(name[..<dot])
    return values[whole]?.blanked ?? absentPart(whole)
  }

  /// The value of a name as it is to be set against a spec's: as text, if that is what it has.
  package func value(named name: String, for wanted: Value) -> Value? {
    guard let value = self[name], wanted.text != nil, value != wanted else { return self[name] }
    return text(of: name).map(Value.string) ?? value
  }

  /// The text of a list, or of a value that has parts.
  package func text(of name: String) -> String? {
    guard let value = self[name] else { return nil }
    return texts[name] ?? value.elements.map { _ in value.description }
  }

  /// Whether a name is that of a part of another value.
  package func isPart(_ name: String) -> Bool {
    name.indices.contains { name[$0] == "." && values[String(name[..<$0])] != nil }
  }

  /// Takes out a value with all its parts.
  package mutating func remove(_ name: String) {
    values = values.filter { $0.key != name && !$0.key.hasPrefix(name + ".") }
    texts[name] = nil
  }

  /// The parts of one value, by their own names.
  func parts(of name: String) -> [String: Value] {
    var parts: [String: Value] = [:]
    for (key, value) in values where key.hasPrefix(name + ".") {
      parts[String(key.dropFirst(name.count + 1))] = value
    }
    return parts
  }
}

extension Value {
  fileprivate var blanked: Value {
    elements.map { .list($0.map(\.blanked)) } ?? .null
  }
}

extension Fields: Hashable {
  package static func == (left: Fields, right: Fields) -> Bool {
    left.values == right.values
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(values)
  }
}
