import FSMModel

/// Reads the types of variables, parameters and inputs, and the values that must fit them.
struct TypeParser {
  static let builtInTypes: [String: ValueType.Base] = [
    "Bool": .bool, "Int": .int, "Double": .double, "String": .string, "Any": .any,
  ]

  let tokens: TokenStream

  private var expressions: ExpressionParser { ExpressionParser(tokens: tokens) }

  /// `name: Type`, with its `?` and its samples.
  func typedName(_ what: String) throws -> TypedName {
    let name: Name = try tokens.dottedName(what)
    try tokens.expect(":")
    return TypedName(name, try type(of: name))
  }

  /// A type with its `?`, its `max` and its samples.
  func type(of owner: Name) throws -> ValueType {
    let isBracketed: Bool = tokens.take("(")
    var type: ValueType = try plainType(of: owner)
    if isBracketed {
      try tokens.expect(")")
    }

    if tokens.take("?") { type.isOptional = true }
    if let element = type.element, tokens.take("max") {
      type.base = .list(of: element, max: try longestLength())
    }
    if tokens.take("samples") {
      let declared = TypedName(owner, type)
      type.samples = try tokens.enclosed("[", "]") { try value(of: declared) }
    }
    return type
  }

  /// A constant, as the declared type holds it.
  func value(of declared: TypedName) throws -> Value {
    let start: SourcePosition = tokens.position
    let value: Value = try expressions.constant()

    // A type admits 1.0 for 1 because of JSON, but a spec can tell them apart.
    let isDoubleForInt: Bool = ValueKind(value) == .double && declared.type.kind == .int
    guard let admitted = declared.type.admit(value), !isDoubleForInt,
      !declared.type.isBeyondMax(value)
    else {
      let message = "\(declared.name.cited) is \(declared.type), which does not hold \(value)"
      throw Finding(.type, message, at: start)
    }
    return admitted
  }

  private func plainType(of owner: Name) throws -> ValueType {
    if tokens.current.kind == .word { return try namedType() }
    guard tokens.isAt("[") else { return ValueType(try rangeType()) }
    guard isAtListType else { return ValueType(try choiceType()) }

    try tokens.expect("[")
    let element: ValueType = try tokens.nested { try type(of: owner) }
    try tokens.expect("]")
    return ValueType(.list(of: element, max: nil))
  }

  private func namedType() throws -> ValueType {
    let name: Name = try tokens.name("a type")
    if let base = Self.builtInTypes[name.text] { return ValueType(base) }
    return try tokens.types.type(named: name)
  }

  /// Whether the bracket holds a type, and not the values to choose from.
  private var isAtListType: Bool {
    let first: Token = tokens.peek(1)
    if first.kind == .word { return !first.spells(anyOf: ["true", "false", "nil"]) }

    let afterNumber: Token = tokens.peek(first.spells("-") ? 3 : 2)
    return first.spells(anyOf: ["[", "("]) || afterNumber.spells(anyOf: ["...", "..<"])
  }

  private func longestLength() throws -> Int {
    let start: SourcePosition = tokens.position
    guard case .int(let length) = try expressions.constant(),
      (1...Limits.listLength).contains(length)
    else {
      let message = "'max' takes a whole number from 1 to \(Spelling.grouped(Limits.listLength))"
      throw Finding(.type, message, at: start)
    }
    return length
  }

  private func choiceType() throws -> ValueType.Base {
    let start: SourcePosition = tokens.position
    let values: [Value] = try tokens.enclosed("[", "]", expressions.constant)

    let kinds: Set<ValueKind> = Set(values.map(ValueKind.init))
    if kinds.count == 1, kinds != [.null], values[0].elements == nil {
      return .choice(values.distinct)
    }
    if kinds == [.int, .double] {
      return .choice(values.compactMap(\.number).map(Value.double).distinct)
    }

    let message = "a choice needs values that are all of one type; a '?' after it adds nil"
    throw Finding(.type, message, at: start)
  }

  /// `0...9`, `0..<10` or `0.0...1.0`, and with one end `0...` or `...1.0`.
  private func rangeType() throws -> ValueType.Base {
    let start: SourcePosition = tokens.position
    let low: Value? = tokens.isAt("...") ? nil : try expressions.constant()
    let isClosed: Bool = !tokens.take("..<")
    if isClosed {
      try tokens.expect("...")
    }
    let high: Value? = low != nil && isClosed && !isAtNumber ? nil : try expressions.constant()

    if case .int(let first) = low ?? .int(.min), case .int(let last) = high ?? .int(.max) {
      if isClosed, first <= last { return .range(first...last) }
      if first < last { return .range(first...(last - 1)) }
    } else if isClosed, [low, high].allSatisfy({ $0 == nil || $0?.number != nil }),
      let interval = ClosedRange(from: low?.number, to: high?.number)
    {
      return .interval(interval)
    }

    let message = "a range runs from a lower number to a higher one, as in 0...9"
    throw Finding(.type, message, at: start)
  }

  private var isAtNumber: Bool {
    guard case .number = tokens.peek(tokens.isAt("-") ? 1 : 0).kind else { return false }
    return true
  }
}
