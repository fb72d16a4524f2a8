import FSMModel

/// Expressions compiled to work on packed configurations, with no allocation.
struct CompiledExpressions {
  /// What is constant while a compiled expression runs.
  struct Context {
    var arguments: [String: FSMValue] = [:]
    var active: [Int]
  }

  private enum Kind: UInt8 {
    case constant, load, table, not, and, or, equal, unequal, less, atMost, greater, atLeast, add,
      subtract, multiply,
      divide, remainder
  }

  private struct Node {
    var kind: Kind
    /// Operands; or a constant; or where a table starts.
    var left: Int = 0
    var right: Int = 0
    var field: Packing.Field = .init(largest: 0)
  }

  private static let kinds: [Expr.Operator: Kind] = [
    .and: .and, .or: .or, .equal: .equal, .unequal: .unequal, .less: .less, .atMost: .atMost,
    .greater: .greater,
    .atLeast: .atLeast,
    .add: .add, .subtract: .subtract, .multiply: .multiply, .divide: .divide,
    .remainder: .remainder,
  ]

  private var nodes: [Node] = []
  private var tables: [Int?] = []

  /// Compiles an expression whose value is a `Bool` or an `Int`. There is no result for what only the evaluator can do.
  mutating func compile(_ expression: Expr, in context: Context, _ packing: Packing) -> Int? {
    if !expression.hasVariables {
      return tabulate(expression, in: context, packing, encode: Self.number)
    }
    let mark: Int = nodes.count
    switch expression.form {
    case .variable(let index, _):
      if case .index = packing.meanings[index] { break }
      return add(Node(kind: .load, field: packing.fields[index]))
    case .not:
      if let operand = compile(expression.operands[0], in: context, packing) {
        return add(Node(kind: .not, left: operand))
      }
    case .negate:
      if let operand = compile(expression.operands[0], in: context, packing) {
        return add(Node(kind: .subtract, left: add(Node(kind: .constant)), right: operand))
      }
    case .binary(let symbol):
      if let kind = Self.kinds[symbol],
        let left = compile(expression.operands[0], in: context, packing),
        let right = compile(expression.operands[1], in: context, packing)
      {
        return add(Node(kind: kind, left: left, right: right))
      }
    default: break
    }
    nodes.removeLast(nodes.count - mark)
    return tabulate(expression, in: context, packing, encode: Self.number)
  }

  /// Works out in advance an expression that depends on at most one variable, which has few values.
  mutating func tabulate(
    _ expression: Expr, in context: Context, _ packing: Packing, encode: (FSMValue) -> Int?
  )
    -> Int?
  {
    var evaluator = Evaluator(
      values: packing.fields.map { _ in .null }, arguments: context.arguments,
      active: context.active)
    guard let variable = expression.variables.first else {
      return (try? evaluator.value(expression)).flatMap(encode).map {
        add(Node(kind: .constant, left: $0))
      }
    }
    // Which rules fire is part of a step's route, so a guard that consults rules about a variable is left to the evaluator.
    guard expression.variables.count == 1, !expression.consults else { return nil }
    let codes: ClosedRange<Int>
    switch packing.meanings[variable] {
    case .flag: codes = 0...1
    case .number(let range) where range.span < ValueType.enumerationLimit: codes = range
    case .index(let values, isFixed: true): codes = 0...values.count - 1
    default: return nil
    }
    var entries: [Int?] = []
    for code in codes {
      evaluator.values[variable] = packing.value(code, of: variable)
      let value: FSMValue? = try? evaluator.value(expression)
      entries.append(value.flatMap(encode))
      if value != nil, entries.last == .some(nil) { return nil }
    }
    tables += entries
    return add(
      Node(
        kind: .table, left: tables.count - entries.count, right: codes.lowerBound,
        field: packing.fields[variable]))
  }

  /// The value, or `nil` where the evaluator would report a fault.
  @inline(__always)
  func value(_ index: Int, _ key: UnsafePointer<UInt64>) -> Int? {
    switch nodes[index].kind {
    case .constant: nodes[index].left
    case .load: nodes[index].field.read(key)
    default: compute(index, key)
    }
  }

  private func compute(_ index: Int, _ key: UnsafePointer<UInt64>) -> Int? {
    let node: Node = nodes[index]
    if node.kind == .table { return tables[node.left + (node.field.read(key) - node.right)] }
    guard let left = value(node.left, key) else { return nil }
    if node.kind == .not { return 1 - left }
    if node.kind == .and && left == 0 || node.kind == .or && left != 0 { return left }
    guard let right = value(node.right, key) else { return nil }
    let result: (partialValue: Int, overflow: Bool)
    switch node.kind {
    case .equal: return left == right ? 1 : 0
    case .unequal: return left != right ? 1 : 0
    case .less: return left < right ? 1 : 0
    case .atMost: return left <= right ? 1 : 0
    case .greater: return left > right ? 1 : 0
    case .atLeast: return left >= right ? 1 : 0
    case .add: result = left.addingReportingOverflow(right)
    case .subtract: result = left.subtractingReportingOverflow(right)
    case .multiply: result = left.multipliedReportingOverflow(by: right)
    case .divide: result = left.dividedReportingOverflow(by: right)
    case .remainder: result = left.remainderReportingOverflow(dividingBy: right)
    default: return right
    }
    return result.overflow ? nil : result.partialValue
  }

  private static func number(_ value: FSMValue) -> Int? {
    switch value {
    case .int(let number): number
    case .bool(let flag): flag ? 1 : 0
    default: nil
    }
  }

  private mutating func add(_ node: Node) -> Int {
    nodes.append(node)
    return nodes.count - 1
  }
}
