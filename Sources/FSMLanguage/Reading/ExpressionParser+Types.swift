import FSMModel

extension ExpressionParser {
  /// `name: Type`, with its `?` and its samples.
  func typedName(_ what: String) throws -> TypedName {
    let name: Name = try tokens.name(what)
    try tokens.expect(":")
    let isWrapped: Bool = tokens.take("(")
    var type = ValueType(try baseType())
    if isWrapped { try tokens.expect(")") }
    type.isOptional = tokens.take("?")
    if tokens.take("samples") {
      type.samples = try tokens.enclosed("[", "]") { try constant(of: TypedName(name, type)) }
    }
    return TypedName(name, type)
  }

  func constant(of declared: TypedName) throws -> FSMValue {
    let start: SourcePosition = tokens.position
    let value: FSMValue = try constant()
    guard let admitted = declared.type.admit(value),
      (ValueKind(value), declared.type.kind) != (.double, .int)
    else {
      throw Finding(
        .type, "\(declared.name.cited) is \(declared.type), which does not hold \(value)", at: start
      )
    }
    return admitted
  }

  private func baseType() throws -> ValueType.Base {
    let start: SourcePosition = tokens.position
    let named: [String: ValueType.Base] = [
      "Bool": .bool, "Int": .int, "Double": .double, "String": .string,
    ]
    if tokens.current.kind == .word {
      let name: Name = try tokens.name("a type")
      guard let base = named[name.text] else {
        throw Finding.unknown("type", name, among: named.keys)
      }
      return base
    }
    if tokens.current == "[" {
      let values: [FSMValue] = try tokens.enclosed("[", "]", constant)
      let kinds: [ValueKind] = values.map(ValueKind.init).distinct
      guard !values.isEmpty, kinds.count == 1 && kinds != [.null] || kinds.allSatisfy(\.isNumber)
      else {
        throw Finding(
          .type, "a list needs values that are all of one type; a '?' after it adds nil", at: start)
      }
      return .list(values.map { kinds.count == 1 ? $0 : .double($0.number ?? 0) }.distinct)
    }
    let low: FSMValue = try constant()
    let isOpen: Bool = tokens.take("..<")
    if !isOpen { try tokens.expect("...") }
    switch (low, try constant()) {
    case (.int(let first), .int(let last)) where first < last || first == last && !isOpen:
      return .range(first...(isOpen ? last - 1 : last))
    case (_, let high):
      guard let first = low.number, let last = high.number, first < last, !isOpen else {
        throw Finding(
          .type, "a range runs from a lower number to a higher one, as in 0...9", at: start)
      }
      return .interval(first...last)
    }
  }
}
