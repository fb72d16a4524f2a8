/// A value with its parts, as Swift or JSON has it.
///
/// A spec knows only plain values and lists of them, so a structure is flattened into dotted names.
/// `user` is the name of its type or case, and `user.name` one of its parts. A list of such values
/// is a list for each of those names: `users` and `users.name`.
package enum Structure {
  case plain(Value)
  /// A struct, a class, a tuple or an enum's case.
  case named(Value, parts: [Part])
  case list([Structure])

  package typealias Part = (label: String, structure: Structure)

  /// A value that is past a limit. Reading it whole could use up the stack or the memory.
  package enum TooLarge: Error, CustomStringConvertible {
    case nested
    case sized

    package var description: String {
      switch self {
      case .nested: "is nested more than \(Limits.valueNesting) levels deep"
      case .sized: "has more than \(Spelling.count(Limits.valueParts, "part"))"
      }
    }
  }

  /// Its own value under a name, and those of its parts under dotted ones.
  package func flattened(as name: String) throws(TooLarge) -> [String: Value] {
    switch self {
    case .plain(let value):
      return [name: value]

    case .named(let value, let parts):
      var values: [String: Value] = [name: value]
      for part in parts {
        values.merge(try part.structure.flattened(as: "\(name).\(part.label)")) { $1 }
      }
      return values

    case .list(let elements):
      if let plain = Self.plainValues(of: elements) { return [name: .list(plain)] }

      let rows: [[String: Value]] = try elements.map { element throws(TooLarge) in
        try element.flattened(as: name)
      }
      let names: Set<String> = Set(rows.lazy.flatMap(\.keys))
      guard names.count * rows.count <= Limits.valueParts else { throw .sized }

      let columns: [(String, Value)] = names.sorted().map { part in
        (Self.column(for: part, ofList: name), .list(rows.map { $0[part] ?? .null }))
      }
      return Dictionary(columns) { $1 }
    }
  }

  /// `items.count` is the length of the list, so its elements' own `count` is `items._count`.
  private static func column(for part: String, ofList list: String) -> String {
    let labels: [Substring] = part.dropFirst(list.count)
      .split(separator: ".", omittingEmptySubsequences: false)
    let distinct: [Substring] = labels.map { label in
      Expr.Member(rawValue: String(label))?.isMethod == false ? "_" + label : label
    }
    return list + distinct.joined(separator: ".")
  }

  private static func plainValues(of elements: [Structure]) -> [Value]? {
    var values: [Value] = []
    for element in elements {
      guard case .plain(let value) = element else { return nil }
      values.append(value)
    }
    return values
  }
}
