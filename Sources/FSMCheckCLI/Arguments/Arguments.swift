import FSMModel
import FSMRunner

/// A command's operands and options, checked.
struct Arguments {
  private(set) var operands: [String] = []
  private var values: [Option: String] = [:]

  /// An option's value as it was written. That of a flag is `true` or `false`.
  subscript(option: Option) -> String? {
    get { values[option] }
    set { values[option] = newValue }
  }

  func isSet(_ flag: Option) -> Bool {
    values[flag].flatMap(Bool.init) ?? false
  }

  /// Whether a flag is set, or another option has a value.
  func isGiven(_ option: Option) -> Bool {
    option.kind == .flag ? isSet(option) : values[option] != nil
  }

  func whole(_ option: Option) -> Int? {
    values[option].flatMap(Int.init(argument:))
  }

  func number(_ option: Option) -> Double? {
    values[option].flatMap(Double.init(argument:))
  }

  func required(_ option: Option) throws(Finding) -> String {
    guard let value = values[option] else {
      throw Finding(.usage, "this needs \(option.spelling) \(option.placeholder)")
    }
    return value
  }

  var checkOptions: CheckOptions {
    var options = CheckOptions()
    options.isModelOnly = isSet(.modelOnly)
    options.isStrict = isSet(.strict)
    options.filter = self[.filter]
    options.minimumCoverage = number(.minCoverage)
    options.extraStates = whole(.extraStates)
    options.shard = self[.shard].flatMap(CheckOptions.Shard.init(argument:))
    options.seed = whole(.seed) ?? options.seed
    options.budget = whole(.budget) ?? options.budget
    options.spendsWholeBudget = whole(.budget) != nil
    options.maxConfigurations = whole(.maxConfigurations) ?? options.maxConfigurations
    options.progress = Terminal.progress
    return options
  }
}

// MARK: Parsing

extension Arguments {
  /// Reads the words that follow a command's name. All that follows `--` is an operand.
  init(_ words: ArraySlice<String>, for command: any Command.Type) throws(Finding) {
    var rest: ArraySlice<String> = words
    while let word = rest.popFirst(), word != "--" {
      if word.hasPrefix("-"), word != "-" {
        try readOption(word, followedBy: &rest, among: command.options)
      } else {
        operands.append(word)
      }
    }
    operands += rest

    guard command.operandCount.contains(operands.count) else {
      let amount: String = operands.count < command.operandCount.lowerBound ? "few" : "many"
      let usage = "fsmcheck \(command.name) \(command.usage)"
      throw Finding(.usage, "too \(amount) arguments; the usage is: \(usage)")
    }
  }

  /// Reads `--flag`, `--name=value` or `--name value`.
  private mutating func readOption(
    _ word: String, followedBy rest: inout ArraySlice<String>, among options: [Option]
  ) throws(Finding) {
    let name = String(word.prefix { $0 != "=" })
    guard let option = options.first(where: { $0.spelling == name }) else {
      let hint: String = NearestName.hint(name, options.map(\.spelling))
      throw Finding(.usage, "there is no option \(Spelling.cited(name))\(hint)")
    }

    let value: String
    if name != word {
      value = String(word.dropFirst(name.count + 1))
    } else if option.kind == .flag {
      value = "true"
    } else if let next = rest.popFirst(), !next.hasPrefix("--") {
      value = next
    } else {
      throw Finding(.usage, "\(name) needs a value: \(name) \(option.placeholder)")
    }

    guard option.accepts(value) else { throw Self.refusal(of: value, for: option) }
    values[option] = value
  }

  private static func refusal(of value: String, for option: Option) -> Finding {
    let problem: String =
      option.kind == .flag
      ? "takes no value, or else \(option.requirement)"
      : "needs \(option.requirement), not \(Spelling.cited(value))"
    return Finding(.usage, "\(option.spelling) \(problem)")
  }
}
