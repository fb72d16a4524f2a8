import FSMLanguage
import FSMModel

/// Translates guards and actions from JavaScript and its look-alikes, where the expression language can say the same.
/// Nothing is ever run. A variable is kept only if every statement that changes it can be translated.
struct ScriptTranslator {
  private let draft: Draft
  private let spec: MachineSpec
  private let outline: StateOutline
  private let parameters: [String: [TypedName]]
  private var checker: TypeChecker = .init()
  private(set) var inferred: [Variable] = []

  init(_ draft: Draft, spec: MachineSpec, outline: StateOutline) {
    (self.draft, self.spec, self.outline) = (draft, spec, outline)
    parameters = Dictionary(spec.events.map { ($0.name.text, $0.parameters) }) { $1 }
    let position: SourcePosition = spec.name.position
    var statements: [(text: String, triggers: [Trigger], position: SourcePosition)] = draft.setup
      .map {
        ($0.statement, [], $0.position)
      }
    for state in draft.states {
      for case .script(let text) in state.entry + state.exit {
        statements.append((text, [], state.name.position))
      }
    }
    for arrow in draft.arrows {
      for case .script(let text) in arrow.deeds {
        statements.append((text, arrow.triggers, arrow.position))
      }
    }
    let assignments: [(name: String, value: Expr, isSetup: Bool)] = statements.enumerated()
      .compactMap {
        index, statement in
        guard
          case .assign(let target, let value)? = Self.assignment(
            statement.text, at: statement.position)
        else {
          return nil
        }
        return (target.description, value, index < draft.setup.count)
      }
    let byName: [String: [(name: String, value: Expr, isSetup: Bool)]] = Dictionary(
      grouping: assignments, by: \.name)
    inferred = assignments.map(\.name).distinct.filter { name in
      !spec.variables.contains { $0.name == name }
    }
    .compactMap { name in
      let given: [(name: String, value: Expr, isSetup: Bool)] = byName[name] ?? []
      let constants: [FSMValue] = given.compactMap(\.value.constant).distinct
      let first: FSMValue? = given.last { $0.isSetup }?.value.constant
      // A name that a diagram only ever resets, such as a timer, is being moved on by something outside it.
      guard let sample = constants.first(where: { $0 != .null }),
        first != nil || !given.contains(where: \.isSetup),
        first != nil || draft.ownsVariables || constants.count > 1
          || constants.count < given.map(\.value.description).distinct.count,
        Spelling.name(name) == name
      else { return nil }
      let blank: [ValueKind: (ValueType.Base, FSMValue)] = [
        .bool: (.bool, .bool(false)), .int: (.int, .int(0)), .double: (.double, .double(0)),
        .string: (.string, .string("")),
      ]
      guard
        let (base, zero) = blank[
          constants.contains { ValueKind($0) == .double } ? .double : ValueKind(sample)]
      else { return nil }
      let type = ValueType(base, isOptional: constants.contains(.null))
      return type.admit(first ?? zero).map {
        Variable(TypedName(Name(name, at: given[0].value.position), type), initial: $0)
      }
    }
    checker.resolveState = { reference in
      guard outline.contains(reference) else { throw Finding(.unknownName, "", at: position) }
      return 0
    }
    while true {
      checker.variables = Dictionary(
        (spec.variables + inferred).enumerated().map { ($1.name, ($0, $1.declaration)) }
      ) {
        $1
      }
      let opaque: [String] = statements.filter {
        action($0.text, on: $0.triggers, at: $0.position) == nil
      }.map(\.text)
      let spoilt: Set<String> = Set(opaque.flatMap(Self.namesAssigned))
      guard inferred.contains(where: { spoilt.contains($0.name) }) else { break }
      inferred.removeAll { spoilt.contains($0.name) }
    }
    for (statement, place) in draft.setup where action(statement, on: [], at: place) == nil {
      draft.warn(
        "the set-up \(Spelling.cited(statement)) cannot be translated, and is left out", at: place)
    }
  }

  func condition(of arrow: Draft.Arrow) -> Condition {
    guard let text = arrow.test, !text.isEmpty else { return Condition(isElse: arrow.isElse) }
    if !arrow.isOpaque, !arrow.isElse,
      let test = SpecReader.expression(Self.rewrite(text), at: arrow.position),
      isFaithful(test),
      checkers(for: arrow.triggers).allSatisfy({ (try? $0.condition(test)) != nil })
    {
      return Condition(test)
    }
    if text != Draft.freeChoice {
      draft.warn(
        "the guard \(Spelling.cited(text)) cannot be evaluated, so the implementation may go either way",
        at: arrow.position)
    }
    return Condition(isElse: arrow.isElse, assumption: text)
  }

  /// The actions in the order in which the language runs them: assignments, raised events, outputs.
  func actions(_ deeds: [Draft.Deed], on triggers: [Trigger], at position: SourcePosition)
    -> [Action]
  {
    let all: [Action] = deeds.compactMap { deed in
      switch deed {
      case .output(let name):
        return name.isEmpty ? nil : .emit(SignalTemplate(Name(name, at: position)))
      case .raise(let name):
        return name.isEmpty ? nil : .raise(SignalTemplate(Name(name, at: position)))
      case .script(let text):
        if let translated = action(text, on: triggers, at: position) { return translated }
        let name: String = text.hasSuffix("()") && text.count > 2 ? String(text.dropLast(2)) : text
        draft.warn(
          "the action \(Spelling.cited(text)) cannot be carried out, so it becomes the output \(Spelling.cited(name))",
          at: position)
        return name.isEmpty ? nil : .emit(SignalTemplate(Name(name, at: position)))
      }
    }
    return ["do", "raise", "emit"].flatMap { keyword in all.filter { $0.keyword == keyword } }
  }

  private func checkers(for triggers: [Trigger]) -> [TypeChecker] {
    (triggers.isEmpty ? [.auto] : triggers).map { trigger in
      var scoped: TypeChecker = checker
      scoped.arguments = parameters[trigger.label] ?? []
      return scoped
    }
  }

  private func action(_ text: String, on triggers: [Trigger], at position: SourcePosition)
    -> Action?
  {
    let isClause: Bool = text.hasPrefix("emit ") || text.hasPrefix("raise ")
    let clauses: [Action]? = isClause ? SpecReader.actions(text, at: position) : nil
    guard let parsed = clauses?.count == 1 ? clauses?.first : Self.assignment(text, at: position)
    else { return nil }
    let fits: Bool = checkers(for: triggers).allSatisfy { checker in
      switch parsed {
      case .raise(let signal), .emit(let signal): (try? checker.template(signal)) != nil
      case .assign(let target, let value):
        isFaithful(value)
          && checker.variables[target.description].flatMap {
            try? checker.value(value, for: $0.declaration)
          } != nil
      }
    }
    return fits ? parsed : nil
  }

  /// JavaScript divides whole numbers into fractions, so a division is believed only in a diagram that declares its types.
  private func isFaithful(_ expression: Expr) -> Bool {
    !spec.variables.isEmpty || !spec.events.isEmpty
      || !expression.parts.contains { if case .binary(.divide) = $0.form { true } else { false } }
  }

  private static func assignment(_ statement: String, at position: SourcePosition) -> Action? {
    var text: Substring = rewrite(statement).trimmed
    _ = text.take("var ") || text.take("let ") || text.take("const ")
    for (mark, change) in [("++", " += 1"), ("--", " -= 1")] {
      if text.hasSuffix(mark) {
        text = text.dropLast(2) + change
      } else if text.hasPrefix(mark) {
        text = text.dropFirst(2) + change
      }
    }
    let actions: [Action]? = SpecReader.actions("do " + text, at: position)
    return actions?.count == 1 ? actions?.first : nil
  }

  /// The names that a statement may change, erring on the side of more.
  private static func namesAssigned(in statement: String) -> [String] {
    guard ["=", "++", "--"].contains(where: statement.contains) else { return [] }
    let words: (Substring) -> [String] = {
      $0.unicodeScalars.split { !Spelling.continuesName($0) }.map { String($0) }
    }
    guard let (target, value) = statement.cut(at: "="),
      !["=", "++", "--"].contains(where: value.contains)
    else {
      return words(statement[...])
    }
    return words(target)
  }

  /// Respells what JavaScript writes differently, outside quoted text.
  private static func rewrite(_ script: String) -> String {
    let respellings: [(String, String)] = [
      ("===", "=="), ("!==", "!="), (":=", "="), ("_event.data.", ""), (".length", ".count"),
      (".includes(", ".contains("),
      (".startsWith(", ".hasPrefix("), (".endsWith(", ".hasSuffix("),
    ]
    let words: [Substring: String] = [
      "null": "nil", "In": "in", "and": "&&", "or": "||", "True": "true", "False": "false",
    ]
    var (rest, result): (Substring, String) = (script[...], "")
    while let first = rest.first {
      if first == "\"" || first == "'" {
        var (body, isEscaped): (String, Bool) = ("", false)
        rest.removeFirst()
        while let next = rest.popFirst(), next != first || isEscaped {
          body += next == "\"" && !isEscaped ? "\\\"" : String(next)
          isEscaped = next == "\\" && !isEscaped
        }
        result += "\"\(body)\""
      } else if let (old, new) = respellings.first(where: { rest.hasPrefix($0.0) }) {
        (result, rest) = (result + new, rest.dropFirst(old.count))
      } else if first.isLetter || first == "_" {
        let word: Substring = rest.prefix { $0.isLetter || $0.isNumber || $0 == "_" }
        rest = rest[word.endIndex...]
        if ["global", "context", "ctx", "this"].contains(word), rest.first == "." {
          rest.removeFirst()
        } else {
          result += words[word] ?? String(word)
        }
      } else {
        result.append(rest.removeFirst())
      }
    }
    return result
  }
}

extension Draft.Deed {
  /// A script's statements.
  static func statements(in script: some StringProtocol) -> [String] {
    var body: Substring = String(script).trimmed
    if body.first == "{", body.last == "}" { body = body.dropFirst().dropLast() }
    return body.splitOutsideBrackets { $0 == ";" || $0 == "\n" }.filter { !$0.isEmpty }.map(
      String.init)
  }
}
