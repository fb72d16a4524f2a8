import FSMModel

/// The canonical form of names, values, types and expressions. It is frozen.
extension Canonical {
  private static let quotedWords: Set<String> = ["self", "none", "nil", "true", "false"]
  private static let compoundOperators: [Expr.Operator] = [
    .add, .subtract, .multiply, .divide, .remainder,
  ]
  private static let namedEscapes: [Unicode.Scalar: String] = [
    "\"": #"\""#, "\\": #"\\"#, "\n": #"\n"#, "\r": #"\r"#, "\t": #"\t"#,
  ]
  /// Control characters, separators, marks of direction and byte order, and noncharacters.
  private static let numberedEscapes: [ClosedRange<UInt32>] = [
    0...0x1F, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069, 0xFEFF...0xFEFF, 0xFFFE...0xFFFF,
  ]

  // MARK: - Names

  static func quoted(_ text: String) -> String {
    let escaped: [String] = text.unicodeScalars.map { scalar in
      let isNumbered: Bool = numberedEscapes.contains { $0.contains(scalar.value) }
      let unnamed: String = isNumbered ? "\\u{\(String(scalar.value, radix: 16))}" : String(scalar)
      return namedEscapes[scalar] ?? unnamed
    }
    return "\"\(escaped.joined())\""
  }

  static func name(_ text: String) -> String {
    Spelling.isIdentifier(text) && !quotedWords.contains(text) ? text : quoted(text)
  }

  static func dottedName(_ text: String) -> String {
    let parts: [Substring] = text.split(separator: ".", omittingEmptySubsequences: false)
    let isBare: Bool =
      parts.allSatisfy(Spelling.isIdentifier) && !quotedWords.contains(String(parts[0]))
    return isBare ? text : quoted(text)
  }

  static func path(_ state: StateReference) -> String {
    state.path.map(name).joined(separator: ".")
  }

  // MARK: - Values and types

  static func value(_ value: Value) -> String {
    switch value {
    case .null: "nil"
    case .bool(let truth): String(truth)
    case .int(let number): String(number)
    case .double(let number): String(number)
    case .string(let text): quoted(text)
    case .list(let elements): "[\(list(elements.map(Self.value), ifEmpty: ""))]"
    }
  }

  static func typedName(_ declared: TypedName) -> String {
    "\(name(declared.name.text)): \(typeText(declared.type))"
  }

  private static func typeText(_ type: ValueType) -> String {
    words([
      base(type.base) + (type.isOptional ? "?" : ""),
      type.samples.isEmpty ? nil : "samples \(base(.choice(type.samples)))",
    ])
  }

  private static func base(_ base: ValueType.Base) -> String {
    switch base {
    case .bool: "Bool"
    case .int: "Int"
    case .double: "Double"
    case .string: "String"
    case .any: "Any"
    case .range(let range): "\(range.lowerBound)...\(range.upperBound)"
    case .interval(let range): "\(range.lowerBound)...\(range.upperBound)"
    case .choice(let values): value(.list(values))
    case .list(let element, let longest):
      words(["[\(typeText(element))]", longest.map { "max \($0)" }])
    }
  }

  static func delay(_ delay: Delay) -> String {
    delay.constant.map { "\($0) ms" } ?? "\(expression(delay.amount)) \(delay.unit.rawValue)"
  }

  // MARK: - Actions

  static func signal(_ signal: SignalTemplate) -> String {
    dottedName(signal.name.text) + (signal.arguments.isEmpty ? "" : arguments(signal.arguments))
  }

  static func arguments(_ arguments: [SignalTemplate.Argument]) -> String {
    let pairs: [String] = arguments.map { "\(name($0.label.text)): \(expression($0.value))" }
    return "(\(list(pairs, ifEmpty: "")))"
  }

  /// Neighbours of one kind share a clause.
  static func clauses(_ actions: [Action]) -> [String] {
    var clauses: [String] = []
    var openKeyword: String?
    for action in actions {
      if action.keyword == openKeyword {
        clauses[clauses.count - 1] += ", \(effect(of: action))"
      } else {
        clauses.append("\(action.keyword) \(effect(of: action))")
      }
      openKeyword = action.keyword
    }
    return clauses
  }

  private static func effect(of action: Action) -> String {
    switch action {
    case .raise(let template), .emit(let template):
      return signal(template)
    case .branch(let condition, let then, let otherwise):
      let parts: [String?] = [condition.test.map(expression), condition.assumption.map(quoted)]
      return words(parts + ["{"] + clauses(then) + ["}", "{"] + clauses(otherwise) + ["}"])

    case .assign(let target, let value):
      let variable: String = expression(target)
      if case .binary(let symbol) = value.form, compoundOperators.contains(symbol),
        [variable, "self.\(variable)"].contains(expression(value.operands[0]))
      {
        return "\(variable) \(symbol.rawValue)= \(expression(value.operands[1]))"
      }
      return "\(variable) = \(expression(value))"
    }
  }

  // MARK: - Expressions

  static func expression(_ whole: Expr) -> String {
    let operands: [Expr] = whole.operands
    switch whole.form {
    case .literal(let constant):
      return value(constant)
    case .name(let text):
      return text
    case .not:
      return "!" + operand(operands[0])
    case .negate:
      return "-" + receiver(operands[0])
    case .binary(let symbol):
      let left: String = operand(operands[0], of: symbol, bracketsEquals: symbol.isComparison)
      let right: String = operand(operands[1], of: symbol, bracketsEquals: !symbol.isLogical)
      return "\(left) \(symbol.rawValue) \(right)"
    case .member(let member):
      let argument: String = member.isMethod ? "(\(expressions(operands.dropFirst())))" : ""
      return "\(receiver(operands[0])).\(member.rawValue)\(argument)"
    case .function(let function):
      return "\(function.rawValue)(\(expressions(operands[...])))"
    case .conditional:
      return
        "(\(expression(operands[0])) ? \(expression(operands[1])) : \(expression(operands[2])))"
    case .list:
      return "[\(expressions(operands[...]))]"
    case .grade(let fact):
      return "grade(\(dottedName(fact)))"
    case .isIn(let state):
      return "in(\(path(state)))"
    case .call(let ruleSet, let labels):
      return name(ruleSet) + arguments(Array(zip(labels, operands)))
    case .variable, .argument, .isActive, .matches, .consult:
      // Only linking makes these, so no record's hash rests on them.
      return whole.description
    }
  }

  private static func expressions(_ parts: ArraySlice<Expr>) -> String {
    list(parts.map(expression), ifEmpty: "")
  }

  /// An operand of a binary operator, in brackets if its own operator binds less tightly.
  private static func operand(_ part: Expr, of outer: Expr.Operator, bracketsEquals: Bool) -> String
  {
    guard case .binary(let inner) = part.form else { return expression(part) }

    let needsBrackets: Bool =
      inner.precedence == outer.precedence ? bracketsEquals : inner.precedence < outer.precedence
    return needsBrackets ? "(\(expression(part)))" : expression(part)
  }

  /// What follows `!`.
  private static func operand(_ part: Expr) -> String {
    guard case .binary = part.form else { return expression(part) }
    return "(\(expression(part)))"
  }

  /// What follows `-`, or comes before a member.
  private static func receiver(_ part: Expr) -> String {
    switch part.form {
    case .binary, .not, .negate: "(\(expression(part)))"
    default: expression(part)
    }
  }
}
