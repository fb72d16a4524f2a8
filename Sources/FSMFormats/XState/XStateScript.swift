import FSMModel

/// Finds the machines in TypeScript or JavaScript: what is given to `createMachine`, alone or after
/// `setup(…)`, and to version 4's `Machine`.
struct XStateScript {
  private let file: ScriptFile
  private let context: ImportContext

  static func candidates(in text: String, _ context: ImportContext) throws(Finding) -> [Candidate] {
    let script = XStateScript(file: ScriptFile(text, from: context.startOfFile), context: context)
    let found: [Candidate] = script.file.tokens.indices.compactMap(script.candidate(at:))

    guard !found.isEmpty else {
      let message = "this file has no call of XState's createMachine"
      throw Finding(.unsupported, message, at: context.startOfFile)
    }
    return found
  }

  private func candidate(at index: Int) -> Candidate? {
    let callee: ScriptToken = file.tokens[index]
    guard callee.spells("createMachine") || callee.spells("Machine") else { return nil }

    let open: Int = file.skippingTypeArguments(at: index + 1)
    let isDefinition: Bool =
      file.spells("function", at: index - 1) || file.spells("new", at: index - 1)
    guard file.spells("(", at: open), !isDefinition else { return nil }

    let variable: String? = file.namesByValue[startOfCall(at: index)]
    // Only version 4 has `Machine`, and only there does `createMachine` take types.
    let looksLikeVersion4: Bool = callee.spells("Machine") || open > index + 1

    return Candidate(
      name: id(inArgumentsAt: open) ?? variable ?? context.defaultName,
      aliases: [variable].compactMap(\.self)
    ) {
      let evaluator = ScriptEvaluator(file)
      let arguments: [ScriptValue] = try evaluator.items(inBracketsAt: open)
      let setup: ScriptValue? = try bracketOfSetup(before: index).flatMap {
        try evaluator.items(inBracketsAt: $0).first
      }

      let converter = XStateConverter(implementations: setup ?? arguments.dropFirst().first)
      let config: JSON = try converter.state(
        arguments.first ?? ScriptValue(form: .opaque, position: callee.position))
      let isVersion4: Bool = looksLikeVersion4 || converter.implementations?["services"] != nil
      return try XStateReader.read(config, isVersion4: isVersion4, at: callee.position, context)
    }
  }

  /// The machine's `id`, if it is written out where the machine is made.
  private func id(inArgumentsAt open: Int) -> String? {
    var braces: Int = open + 1
    if braces < file.tokens.count,
      case .value(let start) = file.declarations[file.tokens[braces].text]
    {
      braces = start
    }
    guard file.spells("{", at: braces) else { return nil }

    for item in file.items(inBracketsAt: braces) where item.count == 3 {
      let key: ScriptToken = file.tokens[item.lowerBound]
      guard key.spells("id") || key.kind == .literal(.string("id")) else { continue }
      if case .literal(let value) = file.tokens[item.upperBound - 1].kind {
        return value.text?.nonEmpty
      }
    }
    return nil
  }

  /// The index of `setup` or `XState` in `setup(…).createMachine` or `XState.createMachine`.
  private func startOfCall(at index: Int) -> Int {
    guard file.spells(".", at: index - 1) else { return index }
    return file.spells(")", at: index - 2) ? (file.partners[index - 2] ?? index) - 1 : index - 2
  }

  /// The `(` of the call of `setup` that this one follows, directly or through a constant.
  private func bracketOfSetup(before index: Int) -> Int? {
    var start: Int = startOfCall(at: index)
    if start >= 0, start != index,
      case .value(let value) = file.declarations[file.tokens[start].text]
    {
      start = value
    }
    return file.spells("setup", at: start) && file.spells("(", at: start + 1) ? start + 1 : nil
  }
}
