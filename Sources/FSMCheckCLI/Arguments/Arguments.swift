import FSMModel
import FSMRunner

/// A command's operands and options, checked.
struct Arguments {
  private(set) var operands: [String] = []
  var values: [Option: String] = [:]

  init() {}

  init(_ words: ArraySlice<String>, for command: any Command.Type) throws(Finding) {
    var rest: ArraySlice<String> = words
    while let word = rest.popFirst() {
      if word == "--" {
        (operands, rest) = (operands + rest, [])
      } else if word.hasPrefix("-"), word != "-" {
        try read(word, from: &rest, among: command.options)
      } else {
        operands.append(word)
      }
    }
    guard command.operandCount.contains(operands.count) else {
      let problem: String =
        operands.count < command.operandCount.lowerBound
        ? "too few arguments" : "too many arguments"
      throw Finding(.usage, "\(problem); the usage is: fsmcheck \(command.name) \(command.usage)")
    }
  }

  private mutating func read(
    _ word: String, from rest: inout ArraySlice<String>, among options: [Option]
  )
    throws(Finding)
  {
    let name = String(word.prefix { $0 != "=" })
    guard let option = options.first(where: { $0.spelling == name }) else {
      throw Finding(
        .usage,
        "there is no option \(Spelling.cited(name))"
          + NearestName.hint(name, options.map(\.spelling)))
    }
    let attached: String? = name == word ? nil : String(word.dropFirst(name.count + 1))
    guard option.kind != .flag else {
      guard attached == nil || Bool(attached ?? "") != nil else {
        throw Finding(.usage, "\(name) takes no value, or else true or false")
      }
      values[option] = attached ?? "true"
      return
    }
    guard let value = attached ?? (rest.first?.hasPrefix("--") == true ? nil : rest.popFirst())
    else {
      throw Finding(.usage, "\(name) needs a value: \(name) \(option.placeholder)")
    }
    if let wanted = option.complaint(about: value) {
      throw Finding(.usage, "\(name) needs \(wanted), not \(Spelling.cited(value))")
    }
    values[option] = value
  }

  subscript(option: Option) -> String? { values[option] }

  func isSet(_ option: Option) -> Bool { values[option] == "true" }
  func whole(_ option: Option) -> Int? { values[option].flatMap(Option.whole) }
  func number(_ option: Option) -> Double? { values[option].flatMap(Option.number) }

  func required(_ option: Option) throws(Finding) -> String {
    guard let value = values[option] else {
      throw Finding(.usage, "this needs \(option.spelling) \(option.placeholder)")
    }
    return value
  }

  var checkOptions: CheckOptions {
    var options = CheckOptions()
    (options.isModelOnly, options.isStrict, options.filter) = (
      isSet(.modelOnly), isSet(.strict), self[.filter]
    )
    (options.minimumCoverage, options.extraStates, options.shard) = (
      number(.minCoverage), whole(.extraStates), self[.shard].flatMap(Option.shard)
    )
    (options.seed, options.budget) = (
      whole(.seed) ?? options.seed, whole(.budget) ?? options.budget
    )
    (options.maxConfigurations, options.progress) = (
      whole(.maxConfigurations) ?? options.maxConfigurations, Terminal.progress
    )
    return options
  }
}
