import FSMModel

/// Reads `.fsm` text.
package enum SpecReader {
  /// What the file says. Every error goes to `diagnostics`, and reading goes on with the next
  /// statement.
  ///
  /// - Parameter types: Those of the whole run. By default, only the file's own have names.
  package static func read(
    _ text: String, file: String, diagnostics: Diagnostics, types: NamedTypes? = nil
  ) -> Specification {
    let tokens = TokenStream(
      text, from: SourcePosition(file: file), diagnostics: diagnostics,
      types: types ?? NamedTypes { [(file, text)] })
    var specification = Specification()

    tokens.statements {
      if tokens.take("machine") {
        let name: Name = try tokens.name("the machine's name")
        specification.machines.append(try MachineParser(tokens: tokens, name: name).parse())
      } else if tokens.take("rules") {
        specification.ruleSets.append(try RuleSetParser(tokens: tokens).parse())
      } else if tokens.take("scenario") {
        specification.scenarios.append(try ScenarioParser(tokens: tokens).parse())
      } else if tokens.take("type") {
        try checkTypeLine(tokens)
      } else {
        throw tokens.expected(
          "'machine', 'rules', 'scenario' or 'type'",
          keywords: ["machine", "rules", "scenario", "type"])
      }
    }

    inferSubjects(in: &specification)
    return specification
  }

  /// A line such as `var n: 0...2 = 0` from a comment in another format, as a machine that holds
  /// nothing else.
  package static func declarations(
    _ text: String, at position: SourcePosition, diagnostics: Diagnostics,
    types: NamedTypes = NamedTypes()
  ) -> MachineSpec {
    let tokens = TokenStream(text, from: position, diagnostics: diagnostics, types: types)
    return MachineParser(tokens: tokens, name: Name("", at: position)).parseDeclarations()
  }

  /// The expression, if all of the text is one. Readers of other formats use this for guards.
  package static func expression(_ text: String, at position: SourcePosition) -> Expr? {
    fragment(text, at: position) { try ExpressionParser(tokens: $0).expression() }
  }

  /// The type, if all of the text is one.
  package static func type(_ text: String, of owner: Name, types: NamedTypes) -> ValueType? {
    fragment(text, at: owner.position, types: types) { try TypeParser(tokens: $0).type(of: owner) }
  }

  /// The actions, if all of the text is `do`, `raise` and `emit` clauses.
  package static func actions(_ text: String, at position: SourcePosition) -> [Action]? {
    fragment(text, at: position) { try ActionParser(tokens: $0).actions() }
  }

  /// A type's name stands for it wherever it is used, so a specification keeps no `type` lines.
  private static func checkTypeLine(_ tokens: TokenStream) throws {
    let name: Name = try tokens.name("the type's name")
    guard tokens.takeJoining("=") else { throw tokens.expected("'=' and a type") }
    _ = try TypeParser(tokens: tokens).type(of: name)
    try tokens.types.requireFirst(name)
  }

  private static func fragment<Part>(
    _ text: String, at position: SourcePosition, types: NamedTypes = NamedTypes(),
    _ read: (TokenStream) throws -> Part
  ) -> Part? {
    let tokens = TokenStream(text, from: position, diagnostics: Diagnostics(), types: types)
    guard let part = try? read(tokens), tokens.current.kind == .end else { return nil }
    return part
  }

  /// Without `for`, a scenario is about its file's only subject.
  private static func inferSubjects(in specification: inout Specification) {
    let subjects: [Name] = specification.subjectNames
    guard subjects.count == 1 else { return }

    for (index, scenario) in specification.scenarios.enumerated() where scenario.subject == nil {
      specification.scenarios[index].subject = Name(subjects[0].text, at: scenario.name.position)
    }
  }
}
