import FSMModel

/// Writes a rule set that a machine consults, as a private method that gives the names of the
/// outcomes.
struct RuleSetWriter {
  /// A rule that can match.
  private struct Row {
    let test: Snippet?
    let outcomes: String
  }

  private let rules: RuleSet
  private let method: Vocabulary.Signature
  private let translator: Translator

  init(_ rules: RuleSet, vocabulary: Vocabulary) {
    self.rules = rules
    method = vocabulary.ruleSets[rules.name.text]!
    translator = Translator(vocabulary: vocabulary, parameters: method.fields)
  }

  @CodeBuilder func code() throws -> Code {
    let tried: [DecisionRule] = rules.trialOrder.map { rules.rules[$0] }
    let ordinary: [Row] = try tried.filter { !$0.isElse }.compactMap(row)
    let otherwise: [Row] = try tried.filter(\.isElse).compactMap(row)
    let declaration = "rules \(Spelling.name(rules.name.text)) \(rules.policy.rawValue)"

    Code.doc("`\(declaration)` (\(rules.name.position.fileAndLine))")
    Code("private func \(method.name)\(method.parameterList) -> Set<String>") {
      if rules.policy.isSingleHit || (ordinary + otherwise).isEmpty {
        first(of: ordinary + otherwise)
      } else {
        all(of: ordinary, otherwise: otherwise)
      }
    }
  }

  private func row(for rule: DecisionRule) throws -> Row? {
    let outcomes: String = Value.list(rule.outcomes.map { .string($0.name.text) }).description
    guard let test = try rule.test?.folded(whileIn: []), test.constant != .bool(true) else {
      return Row(test: nil, outcomes: outcomes)
    }
    guard test.constant == nil else { return nil }
    return Row(test: try translator.code(test, as: .bool), outcomes: outcomes)
  }

  @CodeBuilder private func first(of rows: [Row]) -> Code {
    let guarded: ArraySlice<Row> = rows.prefix { $0.test != nil }
    for row in guarded {
      statement("return \(row.outcomes)", if: row.test)
    }
    "return \(rows.dropFirst(guarded.count).first?.outcomes ?? "[]")"
  }

  private func all(of ordinary: [Row], otherwise: [Row]) -> Code {
    var locals = NameScope(reserving: Set(method.fields.map(\.name.bare)))
    let fired: Identifier = locals.value("fired")

    @CodeBuilder func firings(of rows: [Row]) -> Code {
      for row in rows {
        statement("\(fired).append(\(row.outcomes))", if: row.test)
      }
    }

    return Code {
      "var \(fired): [[String]] = []"
      firings(of: ordinary)
      if !otherwise.isEmpty {
        Code("if \(fired).isEmpty") { firings(of: otherwise) }
      }
      "return Set(\(fired).joined())"
    }
  }

  private func statement(_ text: String, if test: Snippet?) -> String {
    test.map { "if \($0) { \(text) }" } ?? text
  }
}
