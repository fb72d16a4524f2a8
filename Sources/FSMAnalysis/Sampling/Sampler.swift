import FSMModel

/// Chooses the values at which a parameter or input is tried: all of them, or else those at its boundaries.
struct Sampler {
  /// The values chosen for one name.
  struct Choice {
    var values: [FSMValue]
    /// Whether every value left out behaves like one that was chosen.
    var isExhaustive: Bool
  }

  /// The guards that may mention the names.
  let tests: [Expr]
  /// Expressions whose value is kept, so that every value of a name in them may matter.
  var kept: [Expr] = []
  let declared: [TypedName]
  var variables: [Variable] = []

  func choose(_ subject: TypedName, hints: [FSMValue] = []) -> Choice {
    if let all = subject.type.allValues { return Choice(values: all, isExhaustive: true) }
    let name: String = subject.name.text
    var values: [FSMValue] = subject.type.samples
    var isExhaustive: Bool = !kept.contains { $0.mentions(name) }
    var boundaries: [FSMValue] = hints
    for atom in tests.flatMap(\.atoms) where atom.mentions(name) {
      boundaries += self.boundaries(of: subject, in: atom)
      isExhaustive = isExhaustive && Self.isPlain(atom, kind: subject.type.kind)
    }
    values += boundaries.flatMap { Self.neighbours(of: $0, as: subject.type.kind) }
    switch subject.type.base {
    case .range(let range): values += [.int(range.lowerBound), .int(range.upperBound)]
    case .interval(let range): values += [.double(range.lowerBound), .double(range.upperBound)]
    case .string:
      values += values.isEmpty || !boundaries.isEmpty ? [.string(""), .string("a")] : []
    default: values += values.isEmpty ? [.int(0), .int(1)] : []
    }
    return Choice(
      values: (values + [.null]).compactMap(subject.type.admit).distinct, isExhaustive: isExhaustive
    )
  }

  /// Whether an atom only compares a name with a constant, so that the boundary tells the whole story.
  private static func isPlain(_ atom: Expr, kind: ValueKind) -> Bool {
    if case .member = atom.form, case .consult(let rules) = atom.operands[0].form {
      return atom.operands[0].operands.allSatisfy { $0.argumentName != nil }
        && rules.rules.compactMap(\.test).flatMap(\.atoms).allSatisfy {
          $0.argumentName != nil || isPlain($0, kind: kind)
        }
    }
    guard case .binary(let symbol) = atom.form, symbol.isComparison,
      kind != .string || symbol == .equal || symbol == .unequal
    else { return false }
    return atom.operands.contains { $0.constant != nil }
      && atom.operands.contains { $0.argumentName != nil }
  }

  private func boundaries(of subject: TypedName, in atom: Expr) -> [FSMValue] {
    let name: String = subject.name.text
    let isMeasured: Bool = atom.parts.contains {
      if case .member(.count) = $0.form { $0.mentions(name) } else { false }
    }
    var found: [FSMValue] = Self.crossing(of: subject, in: atom)
    for part in atom.parts {
      switch part.form {
      case .literal(.int(let length))
      where isMeasured && subject.type.kind == .string && (0...10_000).contains(length):
        let seeds: [String] =
          subject.type.samples.compactMap(\.text).filter { !$0.isEmpty }.prefix(1) + ["a"]
        for seed in seeds {
          found += (max(0, length - 1)...length + 1).map {
            .string(String((seed + String(repeating: "a", count: $0)).prefix($0)))
          }
        }
      case .literal(let value): found.append(value)
      case .matches(let pattern): found += pattern.example.map { [.string($0)] } ?? []
      case .variable(let index, _):
        found += variables[index].declaration.type.allValues ?? [variables[index].initial]
      case .argument(let other) where other != name:
        guard let peer = declared.first(where: { $0.name.text == other }), !atom.consults else {
          continue
        }
        found +=
          Sampler(
            tests: tests.flatMap(\.atoms).filter { !$0.mentions(name) }, declared: [peer],
            variables: variables
          )
          .choose(peer).values
      case .consult(let rules):
        let inner = Sampler(tests: rules.rules.compactMap(\.test), declared: rules.inputs)
        for (input, operand) in zip(rules.inputs, part.operands) where operand.mentions(name) {
          found += inner.boundaries(of: input)
        }
      default: break
      }
    }
    return found
  }

  private func boundaries(of subject: TypedName) -> [FSMValue] {
    subject.type.samples
      + tests.flatMap(\.atoms).filter { $0.mentions(subject.name.text) }.flatMap {
        boundaries(of: subject, in: $0)
      }
  }

  /// Where a comparison such as `n * 3 > 100`, which has only this name in it, changes its answer.
  private static func crossing(of subject: TypedName, in atom: Expr) -> [FSMValue] {
    let name: String = subject.name.text
    guard subject.type.kind == .int, case .binary(let symbol) = atom.form, symbol.isComparison,
      !isPlain(atom, kind: .int),
      !atom.hasVariables, !atom.consults, atom.argumentNames == [name]
    else { return [] }
    let order = Expr(.binary(.less), atom.operands, at: atom.position)
    func answer(_ value: Int) -> Bool? {
      var evaluator = Evaluator(arguments: [name: .int(value)])
      return try? evaluator.holds(order)
    }
    var (low, high): (Int, Int) = (-1 << 31, 1 << 31)
    if case .range(let range) = subject.type.base {
      (low, high) = (max(low, range.lowerBound), min(high, range.upperBound))
    }
    guard low < high, answer(low) != answer(high) else { return [] }
    while high - low > 1 {
      let middle: Int = low + (high - low) / 2
      if answer(middle) == answer(low) { low = middle } else { high = middle }
    }
    return [.int(low), .int(high)]
  }

  private static func neighbours(of value: FSMValue, as kind: ValueKind) -> [FSMValue] {
    switch (kind, value) {
    case (.int, .int(let number)):
      return [number > .min ? number - 1 : number, number, number < .max ? number + 1 : number].map(
        FSMValue.int)
    case (.int, .double(let number)):
      return Int(exactly: number.rounded()).map { neighbours(of: .int($0), as: .int) } ?? []
    case (.double, _):
      return value.number.map {
        [$0.nextDown, $0, $0.nextUp].filter(\.isFinite).map(FSMValue.double)
      } ?? []
    case (.string, .string(let text)): return [value, .string(text + "x"), .string("x" + text)]
    default: return []
    }
  }
}
