import FSMModel

/// Puts the inputs that no rule matches into words.
struct GapWording {
  /// How far a row is from matching some inputs.
  private struct Miss {
    let rule: Name
    /// The inputs whose cells do not match.
    let inputs: [String]
    let matchingCells: Int
    /// How far the numbers among those inputs are from their cells' values.
    let distance: Double

    var rank: (Int, Int, Double) { (inputs.count, -matchingCells, distance) }
  }

  let rules: RuleSet

  func findings(for gaps: [[String: Value]]) -> [Finding] {
    let rounded: [[String: Value]] = gaps.map { gap in
      rules.rounding(gap) { (try? rules.evaluate($0))?.fired.isEmpty == true }
    }
    return rounded.distinct.map { gap in
      Finding(.ruleGap, message(for: gap), at: rules.name.position, inputs: gap)
    }
  }

  private func message(for gap: [String: Value]) -> String {
    let place = "of \(rules.name.cited) matches \(Spelling.arguments(gap))"
    guard rules.isTable else { return "no rule \(place); add one, or end with 'rule NAME else'" }

    let nearest: String? = nearestRow(to: gap).map { miss in
      "\(miss.rule.cited) would, but for "
        + miss.inputs.map(Spelling.cited).joined(separator: " and ")
    }
    return ["no row \(place)", nearest, adviceOnTypes(for: gap)].compactMap(\.self).joined(
      separator: "; ")
  }

  private func nearestRow(to inputs: [String: Value]) -> Miss? {
    let values: [String: Value] = Evaluator(rules, inputs: inputs).arguments

    let misses: [Miss] = rules.rules.map { rule in
      let cells: [String: CellTest] = RuleRow(rule).cells
      let unmatched = cells.inKeyOrder.filter { !$1.matches(values[$0] ?? .null) }
      let distances: [Double] = unmatched.map { input, cell in
        guard let number = values[input]?.number else { return .infinity }
        return cell.values.compactMap(\.number).map { abs($0 - number) }.min() ?? .infinity
      }
      return Miss(
        rule: rule.name, inputs: unmatched.map(\.key), matchingCells: cells.count - unmatched.count,
        distance: distances.reduce(0, +))
    }
    return misses.min { $0.rank < $1.rank }
  }

  /// A column with no type holds any number or any text, which its author may not have meant.
  private func adviceOnTypes(for gap: [String: Value]) -> String? {
    let written: [Value] = rules.conditions.flatMap(\.parts).compactMap(\.constant)

    for input in rules.inputs {
      let value: Value = gap[input.name.text] ?? .null
      if value.hasFraction, !written.contains(where: \.hasFraction) {
        return "if \(input.name.cited) is always whole, give it the type Int"
      }

      let isTested: Bool = rules.conditions.contains { $0.mentions(input.name.text) }
      if input.type.base == .string, isTested, !written.contains(value) {
        return "if \(input.name.cited) has only certain values, list them as its type"
      }
    }
    return nil
  }
}
