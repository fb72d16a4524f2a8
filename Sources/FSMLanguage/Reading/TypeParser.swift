import FSMModel

/// Reads the types of variables, parameters and inputs, and the values that must fit them.
struct TypeParser {
  private static let namedTypes: [String: ValueType.Base] = [
    "Bool": .bool, "Int": .int, "Double": .double, "String": .string,
  ]

  let tokens: TokenStream

  private var expressions: ExpressionParser { ExpressionParser(tokens: tokens) }

  /// `name: Type`, with its `?` and its samples.
  func typedName(_ what: String) throws -> TypedName {
    let name: Name = try tokens.name(what)
    try tokens.expect(":")

    let isBracketed: Bool = tokens.take("(")
    var type = ValueType(try baseType())
    if isBracketed {
      try tokens.expect(")")
    }
    type.isOptional = tokens.take("?")

    if tokens.take("samples") {
      let declared = TypedName(name, type)
      type.samples = try tokens.enclosed("[", "]") { try value(of: declared) }
    }
    return TypedName(name, type)
  }

  /// A constant, as the declared type holds it.
  func value(of declared: TypedName) throws -> FSMValue {
    let start: SourcePosition = tokens.position
    let value: FSMValue = try expressions.constant()

    // A type admits 1.0 for 1 because of JSON, but a spec can tell them apart.
    let isDoubleForInt: Bool = ValueKind(value) == .double && declared.type.kind == .int
    guard let admitted = declared.type.admit(value), !isDoubleForInt else {
      let message = "\(declared.name.cited) is \(declared.type), which does not hold \(value)"
      throw Finding(.type, message, at: start)
    }
    return admitted
  }

  private func baseType() throws -> ValueType.Base {
    if tokens.current.kind == .word { return try namedType() }
    if tokens.isAt("[") { return try listType() }
    return try rangeType()
  }

  private func namedType() throws -> ValueType.Base {
    let name: Name = try tokens.name("a type")
    guard let base = Self.namedTypes[name.text] else {
      throw Finding.unknown("type", name, among: Self.namedTypes.keys)
    }
    return base
  }

  private func listType() throws -> ValueType.Base {
    let start: SourcePosition = tokens.position
    let values: [FSMValue] = try tokens.enclosed("[", "]", expressions.constant)

    let kinds: Set<ValueKind> = Set(values.map(ValueKind.init))
    if kinds.count == 1, kinds != [.null] {
      return .list(values.distinct)
    }
    if kinds == [.int, .double] {
      return .list(values.compactMap(\.number).map(FSMValue.double).distinct)
    }

    let message = "a list needs values that are all of one type; a '?' after it adds nil"
    throw Finding(.type, message, at: start)
  }

  private func rangeType() throws -> ValueType.Base {
    let start: SourcePosition = tokens.position
    let low: FSMValue = try expressions.constant()
    let isClosed: Bool = !tokens.take("..<")
    if isClosed {
      try tokens.expect("...")
    }
    let high: FSMValue = try expressions.constant()

    if case .int(let first) = low, case .int(let last) = high {
      if isClosed, first <= last { return .range(first...last) }
      if first < last { return .range(first...(last - 1)) }
    } else if isClosed, let first = low.number, let last = high.number, first < last {
      return .interval(first...last)
    }

    let message = "a range runs from a lower number to a higher one, as in 0...9"
    throw Finding(.type, message, at: start)
  }
}
