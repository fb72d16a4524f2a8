import FSMModel

extension StateGraph {
  /// About how many configurations are looked at to see which variable grows.
  private static let sampleSize: Int = 4001
  private static let longestValueShown: Int = 40

  /// Says that the search stopped at its limit, and which variable is to blame if one is.
  var limitFinding: Finding {
    let last: Int = count - 1
    let stopped =
      "the search of \(machine.name.cited) stopped at \(Spelling.count(last, "configuration"))"
    if hasTooManyTimings {
      let cause = "its timers can overlap in too many ways; bring their lengths closer together"
      return Finding(.limit, "\(stopped): \(cause)", at: machine.name.position)
    }
    if machine.defers, Set(sample.map(control(of:))).count > sample.count / 2 {
      let cause = "the events that it defers have too many arguments; give them fewer values"
      return Finding(.limit, "\(stopped): \(cause)", at: machine.name.position)
    }
    guard let variable = mostVariedVariable else {
      return Finding(.limit, "\(stopped); raise --max-configurations", at: machine.name.position)
    }

    let name: Name = machine.variables[variable].declaration.name
    if case .list(_, max: nil) = machine.variables[variable].declaration.type.base {
      let message = "\(stopped): \(name.cited) keeps growing; add 'max 3' to its type"
      return Finding(.limit, message, at: name.position)
    }

    let lastValue: Value = self[last].values[variable]
    let reached: String = Spelling.clipped(lastValue.description, to: Self.longestValueShown)
    let cause: String =
      switch machine.variables[variable].declaration.type.base {
      case .bool, .choice, .range, .list, .any:
        "has the most values; give it fewer"
      case .int, .double, .interval, .string:
        "keeps growing, and had reached \(reached); bound it with a range and a guard"
      }
    let message = "\(stopped): \(name.cited) \(cause), or raise --max-configurations"
    return Finding(.limit, message, at: name.position)
  }

  /// Configurations from all over the graph.
  private var sample: [Int] {
    // An odd spacing does not keep step with a variable that alternates.
    Array(stride(from: 0, to: count, by: max(1, count / Self.sampleSize) | 1))
  }

  /// The variable with the most values in the sample, if any has several.
  private var mostVariedVariable: Int? {
    let configurations: [Configuration] = sample.map { self[$0] }
    let valueCounts: [Int] = machine.variables.indices.map { variable in
      Set(configurations.map { $0.values[variable] }).count
    }
    guard let most = valueCounts.max(), most > 1 else { return nil }
    return valueCounts.firstIndex(of: most)
  }
}
