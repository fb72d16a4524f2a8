import FSMModel

extension RuleSet {
  /// Numbers are rounded to wholes, and failing that to halves, tenths and so on.
  private static let roundings: [Double] = [1, 2, 10, 100, 1000, 1_000_000]

  /// The same inputs with numbers that are as round as can be, while they still show something.
  /// The number next to a boundary, 499.99999999999994, tells a reader less than 499 does.
  func rounding(
    _ inputs: [String: Value], while stillShows: ([String: Value]) -> Bool
  ) -> [String: Value] {
    var rounded: [String: Value] = inputs

    for input in self.inputs {
      let name: String = input.name.text
      guard case .double(let number) = inputs[name], number != number.rounded() else { continue }

      let candidates: [Value] = Self.roundings.flatMap { scale in
        [(number * scale).rounded(.down), (number * scale).rounded(.up)].compactMap {
          // Adding 0 turns -0 into 0.
          input.type.admit(.double($0 / scale + 0))
        }
      }
      if let better = candidates.first(where: { stillShows(rounded.setting(name, to: $0)) }) {
        rounded[name] = better
      }
    }
    return rounded
  }

  /// Whether a rule's own condition holds, whatever the other rules do.
  func matches(_ rule: Int, _ inputs: [String: Value]) -> Bool {
    holds(test(of: rule), inputs)
  }

  func holds(_ condition: Expr, _ inputs: [String: Value]) -> Bool {
    var evaluator = Evaluator(self, inputs: inputs)
    return (try? evaluator.holds(condition)) == true
  }
}

extension Value {
  var hasFraction: Bool { number != number?.rounded() }
}
