/// Finds the spec's names for the user's values, asking nothing of their types.
package enum Reflection {
  /// One name, or one for each element of a collection.
  package static func names<Subject>(of value: Subject) -> [String] {
    if let name = Runtime.caseName(of: value) { return [name] }
    if let text = value as? String { return [text] }
    return elements(of: value).map { Runtime.nameOfImportedCase($0) ?? name(of: $0) }
  }

  /// An enum by its case, text or a number by its value, and anything else by its type.
  package static func name(of value: Any) -> String {
    if let signal = value as? FSMSignal { return signal.name }
    if let type = value as? Any.Type { return Runtime.name(of: type) }
    if let plain = Runtime.plainValue(of: value) { return plain.text ?? plain.description }
    if let name = Runtime.caseName(of: value) { return name }

    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .optional:
      return mirror.children.first.map { name(of: $0.value) } ?? "nil"
    case .enum:
      return Runtime.nameOfCase(value)
    default:
      return Runtime.rawText(of: value) ?? Runtime.name(of: type(of: value))
    }
  }

  /// A value by its name, with its payload or its properties as arguments.
  package static func signal(for value: Any) -> Signal {
    if let signal = value as? FSMSignal { return signal.signal }
    guard let value = Runtime.unwrapped(value) else { return Signal("nil") }
    return Signal(name(of: value), fields: fields(of: Parts.of(value), for: .signal))
  }

  /// A signal for each element of a collection, none for `nil`, and one for anything else.
  package static func signals(for value: Any) -> [Signal] {
    elements(of: value).map(signal)
  }

  /// What a function returned, as the outcomes of a decision table.
  static func rows(of result: Any, inTable table: String) -> [Signal] {
    elements(of: result, opensTuples: false).map { row in
      if let outputs = row as? [String: Any?] { return Signal(table, fields: fields(of: outputs)) }

      let mirror = Mirror(reflecting: row)
      let isLone: Bool = mirror.displayStyle == .enum || Runtime.plainValue(of: row) != nil
      let parts: [Parts.Part] = isLone ? [] : Parts.of(row, in: mirror)
      let outputs: [Parts.Part] = parts.isEmpty ? [(RuleSet.loneOutput, row)] : parts
      return Signal(table, fields: fields(of: outputs, for: .signal))
    }
  }

  /// What a function returned, as outputs. `Void` and a bare `.none` say that there are none.
  static func outputs(returnedAs result: Any) -> [Signal] {
    signals(for: result).filter { $0 != Signal("none") }
  }

  /// Values that the user has named, each with its parts.
  package static func fields(of values: [String: Any?]) -> Fields {
    let parts: [Parts.Part] = values.inKeyOrder.map { name, value in
      // A plain value is quicker to read bare. A closure is shown only as an optional.
      guard let value, Runtime.plainValue(of: value) != nil else { return (name, value as Any) }
      return (name, value)
    }
    return fields(of: parts, for: .signal)
  }

  /// The payload or the properties of a state, or the elements of an array.
  static func data(ofState state: Any) -> Fields? {
    guard let state = Runtime.unwrapped(state) else { return nil }

    let mirror = Mirror(reflecting: state)
    let isArray: Bool = mirror.displayStyle == .collection
    let parts: [Parts.Part] = isArray ? [(StateShape.dataName, state)] : Parts.of(state, in: mirror)
    let data: Fields = fields(of: parts, for: .state, inside: state)
    return data.values.isEmpty && data.excess == nil ? nil : data
  }

  /// All that can be read of a state, whatever its adapter chooses to show.
  package static func everything(in state: Any) -> Signal {
    Signal(names(of: state).joined(separator: "+"), fields: data(ofState: state) ?? Fields())
  }

  /// - Parameter declared: The type that every state has.
  static func shape(ofState state: Any, declared: Any.Type) -> StateShape? {
    guard Runtime.caseName(of: state) == nil else { return nil }

    return switch Mirror(reflecting: state).displayStyle {
    case .collection: .array
    case .struct, .class:
      type(of: state) == declared && Runtime.isNamedByType(state) ? .record : nil
    default: nil
    }
  }

  private static func fields(
    of parts: [Parts.Part], for purpose: StructureReader.Purpose, inside owner: Any? = nil
  ) -> Fields {
    var fields = Fields()
    for (label, part) in parts {
      if let plain = Runtime.plainValue(of: part) {
        fields.values[label] = plain
        continue
      }

      var reader = StructureReader(for: purpose, inside: owner)
      do {
        guard let structure = try reader.structure(of: part) else { continue }
        fields.values.merge(try structure.flattened(as: label)) { $1 }
        fields.texts[label] = reader.text(of: part, whichIs: structure)
      } catch {
        fields.excess = "\(Spelling.cited(label)) \(error)"
      }
    }
    return fields
  }

  /// What is inside any nesting of optionals, collections and tuples.
  private static func elements(of value: Any, opensTuples: Bool = true) -> [Any] {
    var found: [Any] = []
    var pending: [Any] = [value]
    while let next = pending.popLast() {
      let mirror: Mirror? = next is String ? nil : Mirror(reflecting: next)
      let children: [Any] = mirror?.children.map(\.value) ?? []
      switch mirror?.displayStyle {
      case .tuple where !opensTuples:
        found.append(next)
      case .optional, .collection, .tuple:
        pending += children.reversed()
      case .set:
        // A set's own order differs from run to run.
        found += children.sorted { signal(for: $0).description < signal(for: $1).description }
      default:
        found.append(next)
      }
    }
    return found
  }
}
