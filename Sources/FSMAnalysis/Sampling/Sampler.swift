import FSMModel

/// Chooses the values at which a parameter or input is tried: all of them, or else those at its
/// boundaries. Where those may miss some behaviour, the rest is left to the `Solver`.
struct Sampler {
  /// The values chosen for one name.
  struct Choice {
    let values: [Value]
    /// Whether every value left out behaves like one that was chosen.
    let isExhaustive: Bool
  }

  /// The lengths at which a string whose `count` is tested may be tried.
  private static let sampledLengths: ClosedRange<Int> = 0...10_000

  /// The tests that may mention the names.
  let tests: [Expr]
  /// Expressions that are worked out or kept, so that every value of a name in them may matter.
  let computed: [Expr]

  func choose(_ subject: TypedName) -> Choice {
    let type: ValueType = subject.type
    if let all = type.allValues { return Choice(values: all, isExhaustive: true) }

    let name: String = subject.name.text
    let atoms: [Expr] = atoms(mentioning: name)
    let boundaries: [Value] = atoms.flatMap { Self.boundaries(of: subject, in: $0) }

    var values: [Value] = type.samples
    values += boundaries.flatMap { Self.neighbours(of: $0, as: type.kind) }
    values += Self.defaults(
      for: type, hasValues: !values.isEmpty, hasBoundaries: !boundaries.isEmpty)
    values.append(.null)

    let isComputed: Bool = computed.contains { $0.mentions(name) }
    return Choice(
      values: values.compactMap(type.admit).distinct,
      isExhaustive: !isComputed && atoms.allSatisfy { Self.isPlain($0, kind: type.kind) })
  }

  private func atoms(mentioning name: String) -> [Expr] {
    tests.flatMap(\.atoms).filter { $0.mentions(name) }
  }

  /// The ends of a range, or for an open type some ordinary values where they are needed.
  private static func defaults(
    for type: ValueType, hasValues: Bool, hasBoundaries: Bool
  ) -> [Value] {
    switch type.base {
    case .range(let range): [.int(range.lowerBound), .int(range.upperBound)]
    case .interval(let range): [range.lowEnd, range.highEnd].compactMap { $0.map(Value.double) }
    case .string where hasBoundaries || !hasValues: [.string(""), .string("a")]
    case .list: type.sampleLists
    default: hasValues ? [] : [.int(0), .int(1)]
    }
  }

  /// Whether an atom only compares a name with a constant, so that only the boundary matters.
  private static func isPlain(_ atom: Expr, kind: ValueKind) -> Bool {
    guard let comparison = atom.comparison else { return false }
    let isEquality: Bool = comparison == .equal || comparison == .unequal
    guard isEquality || kind != .string, kind != .any, kind.element == nil else { return false }

    let hasConstant: Bool = atom.operands.contains { $0.constant != nil }
    let hasName: Bool = atom.operands.contains { $0.argumentName != nil }
    return hasConstant && hasName
  }

  /// A boundary, with the values on both sides of it.
  private static func neighbours(of value: Value, as kind: ValueKind) -> [Value] {
    switch (kind, value) {
    case (.int, .int(let number)):
      let below: Int = number > .min ? number - 1 : number
      let above: Int = number < .max ? number + 1 : number
      return [.int(below), value, .int(above)]

    case (.int, .double(let number)):
      guard let whole = Int(exactly: number.rounded()) else { return [] }
      return neighbours(of: .int(whole), as: .int)

    case (.double, _):
      guard let number = value.number else { return [] }
      return [number.nextDown, number, number.nextUp].filter(\.isFinite).map(Value.double)

    case (.list, .list), (.any, _):
      return [value]

    case (.list, _):
      return [.list([value])]

    case (.string, .string(let text)):
      let nearMisses: [String] = [text + "x", "x" + text, text.uppercased(), text.lowercased()]
      return [value] + nearMisses.map(Value.string)

    default:
      return []
    }
  }

  // MARK: - Boundaries

  /// The values of a name near which an atom may change its answer.
  private static func boundaries(of subject: TypedName, in atom: Expr) -> [Value] {
    let name: String = subject.name.text
    let isLengthTested: Bool = subject.type.kind == .string && Self.counts(name, in: atom)

    var found: [Value] = []
    for part in atom.parts {
      switch part.form {
      case .literal(.int(let length)) where isLengthTested && Self.sampledLengths.contains(length):
        found += Self.strings(aroundLength: length, of: subject.type)
      case .literal(let value):
        found.append(value)
      case .matches(let pattern):
        if let example = pattern.example {
          found.append(.string(example))
        }
      default:
        break
      }
    }
    return found
  }

  private static func counts(_ name: String, in atom: Expr) -> Bool {
    atom.parts.contains { part in
      guard case .member(.count) = part.form else { return false }
      return part.mentions(name)
    }
  }

  /// Strings one shorter than a length, that long, and one longer. They are made from the type's
  /// first sample, since other guards may accept only such text, and from plain letters.
  private static func strings(aroundLength length: Int, of type: ValueType) -> [Value] {
    let sample: String? = type.samples.compactMap(\.text).first { !$0.isEmpty }
    let stems: [String] = [sample, "a"].compactMap { $0 }
    let lengths: ClosedRange<Int> = max(0, length - 1)...length + 1

    return stems.flatMap { stem in
      lengths.map { length in
        let padded: String = stem + String(repeating: "a", count: length)
        return .string(String(padded.prefix(length)))
      }
    }
  }
}

extension ValueType {
  /// For a list of which there are too many to try: the shortest ones, and the longest.
  var sampleLists: [Value] {
    guard case .list(let element, let longest) = base else { return [] }

    let lengths: [Int] = [0, 1, 2, 3, longest ?? 0].filter { $0 <= longest ?? .max }.distinct
    return lengths.map { .list(Array(repeating: element.simplestValue, count: $0)) }
  }
}
