/// The values that an event or a rule set must be given.
struct Signature {
  /// The event's or rule set's name, at the place where it is used.
  let owner: Name
  let parameters: [TypedName]
  /// What a message calls one of the values.
  let noun: String

  init(event: Name, parameters: [TypedName]) {
    owner = event
    self.parameters = parameters
    noun = "argument"
  }

  init(_ rules: RuleSet, at position: SourcePosition) {
    owner = Name(rules.name.text, at: position)
    parameters = rules.inputs
    noun = "input"
  }

  /// Whether an argument is not for a parameter, and only says which of an adapter's samples is
  /// meant. Its label is one that adapters make up, or that of a part.
  func picksSample(_ argument: SignalTemplate.Argument) -> Bool {
    let label: String = argument.label.text
    let isDeclared: Bool = parameters.contains { $0.name.text == label }
    return !isDeclared && (label.hasPrefix("_") || label.contains("."))
  }

  /// Throws if one of the arguments is not for any parameter.
  func requireKnownLabels(_ given: [SignalTemplate.Argument]) throws {
    let labels: [String] = parameters.map(\.name.text)
    for argument in given where !labels.contains(argument.label.text) {
      throw Finding.unknown("\(noun) of \(owner.cited) named", argument.label, among: labels)
    }
  }

  /// The one argument that is given for a parameter.
  func argument(
    for parameter: TypedName,
    among given: [SignalTemplate.Argument]
  ) throws -> SignalTemplate.Argument {
    let matching: [SignalTemplate.Argument] = given.filter { $0.label.text == parameter.name.text }
    guard matching.count == 1 else {
      let problem: String = matching.isEmpty ? "needs" : "is given twice"
      let wanted = "the \(noun) \(parameter.name.cited) (\(parameter.type))"
      throw Finding(.type, "\(owner.cited) \(problem) \(wanted)", at: owner.position)
    }
    return matching[0]
  }
}
