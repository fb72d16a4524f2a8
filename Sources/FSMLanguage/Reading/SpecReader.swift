import FSMModel

/// Reads `.fsm` text.
package enum SpecReader {
  /// What the file says. Every error goes to `diagnostics`, and reading goes on with the next statement.
  package static func read(_ text: String, file: String, diagnostics: Diagnostics) -> Specification
  {
    let tokens = TokenStream(text, from: SourcePosition(file: file), diagnostics: diagnostics)
    var result = Specification()
    tokens.statements {
      if tokens.take("machine") {
        result.machines.append(
          try MachineParser(tokens: tokens, name: tokens.name("the machine's name")).parse())
      } else if tokens.take("rules") {
        result.ruleSets.append(try RuleSetParser(tokens: tokens).parse())
      } else if tokens.take("scenario") {
        result.scenarios.append(try ScenarioParser(tokens: tokens).parse())
      } else {
        throw tokens.expected(
          "'machine', 'rules' or 'scenario'", keywords: ["machine", "rules", "scenario"])
      }
    }
    // Without `for`, a scenario is about its file's only subject.
    let subjects: [Name] = result.subjectNames
    for index in result.scenarios.indices
    where result.scenarios[index].subject == nil && subjects.count == 1 {
      result.scenarios[index].subject = Name(
        subjects[0].text, at: result.scenarios[index].name.position)
    }
    return result
  }

  /// A line such as `var n: 0...2 = 0` from a comment in another format, as a machine that holds nothing else.
  package static func declarations(
    _ text: String, at position: SourcePosition, diagnostics: Diagnostics
  )
    -> MachineSpec?
  {
    MachineParser(
      tokens: TokenStream(text, from: position, diagnostics: diagnostics),
      name: Name("", at: position)
    )
    .parseDeclarations()
  }

  /// The expression, if all of the text is one. Readers of other formats use this for guards.
  package static func expression(_ text: String, at position: SourcePosition) -> Expr? {
    fragment(text, at: position) { try $0.expression() }
  }

  /// The actions, if all of the text is `do`, `raise` and `emit` clauses.
  package static func actions(_ text: String, at position: SourcePosition) -> [Action]? {
    fragment(text, at: position) { try $0.actions() }
  }

  private static func fragment<Part>(
    _ text: String, at position: SourcePosition, _ read: (ExpressionParser) throws -> Part
  ) -> Part? {
    let tokens = TokenStream(text, from: position, diagnostics: Diagnostics())
    guard let part = try? read(ExpressionParser(tokens: tokens)), tokens.current.kind == .end else {
      return nil
    }
    return part
  }
}
