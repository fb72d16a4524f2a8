import FSMModel

/// Expressions compiled to work on packed configurations, with no allocation.
///
/// A compiled expression goes by the index of its root node. Its value is an `Int`, in which
/// 1 and 0 stand for true and false.
struct CompiledExpressions {
  /// What is constant while a compiled expression runs.
  struct Context {
    let packing: Packing
    let active: [Int]
    var arguments: [String: Value] = [:]
  }

  private enum Operation: UInt8 {
    case constant, load, lookUp
    case not, and, or
    case equal, unequal, less, atMost, greater, atLeast
    case add, subtract, multiply, divide, remainder
  }

  /// Every node has the same plain fields, so that one switch is all that running it takes.
  private struct Node {
    let operation: Operation
    /// The nodes of its operands.
    var left: Int = 0
    var right: Int = 0
    /// The value of a `constant`; or for a `lookUp`, the index in `tables` of its table.
    var constant: Int = 0
    /// The variable of a `load` or a `lookUp`.
    var field: Packing.Field = .init(largest: 0)
  }

  private static let operations: [Expr.Operator: Operation] = [
    .and: .and, .or: .or,
    .equal: .equal, .unequal: .unequal,
    .less: .less, .atMost: .atMost, .greater: .greater, .atLeast: .atLeast,
    .add: .add, .subtract: .subtract,
    .multiply: .multiply, .divide: .divide, .remainder: .remainder,
  ]

  private var nodes: [Node] = []
  /// The tables of all the `lookUp` nodes, with no entry where the evaluator reports a fault.
  private var tables: [Int?] = []

  // MARK: - Running

  /// The value, or `nil` where the evaluator would report a fault.
  @inline(__always)
  func value(of index: Int, in key: UnsafePointer<UInt64>) -> Int? {
    switch nodes[index].operation {
    case .constant: nodes[index].constant
    case .load: nodes[index].field.read(key)
    default: compute(index, in: key)
    }
  }

  private func compute(_ index: Int, in key: UnsafePointer<UInt64>) -> Int? {
    let node: Node = nodes[index]
    if node.operation == .lookUp {
      return tables[node.constant + node.field.offset(in: key)]
    }

    guard let left = value(of: node.left, in: key) else { return nil }
    if node.operation == .not { return 1 - left }
    if node.operation == .and, left == 0 { return left }
    if node.operation == .or, left != 0 { return left }

    guard let right = value(of: node.right, in: key) else { return nil }
    return Self.apply(node.operation, left, right)
  }

  @inline(__always)
  private static func apply(_ operation: Operation, _ left: Int, _ right: Int) -> Int? {
    switch operation {
    case .equal: number(left == right)
    case .unequal: number(left != right)
    case .less: number(left < right)
    case .atMost: number(left <= right)
    case .greater: number(left > right)
    case .atLeast: number(left >= right)
    case .add: exact(left.addingReportingOverflow(right))
    case .subtract: exact(left.subtractingReportingOverflow(right))
    case .multiply: exact(left.multipliedReportingOverflow(by: right))
    case .divide: exact(left.dividedReportingOverflow(by: right))
    case .remainder: exact(left.remainderReportingOverflow(dividingBy: right))
    // Only `and` and `or` are left, and their left operand has not decided them.
    default: right
    }
  }

  private static func exact(_ result: (partialValue: Int, overflow: Bool)) -> Int? {
    result.overflow ? nil : result.partialValue
  }

  private static func number(_ truth: Bool) -> Int {
    truth ? 1 : 0
  }

  // MARK: - Compiling

  /// Compiles an expression whose value is a `Bool` or an `Int`.
  ///
  /// There is no result for what only the evaluator can do.
  mutating func compile(_ expression: Expr, in context: Context) -> Int? {
    if expression.hasVariables {
      let oldCount: Int = nodes.count
      if let node = translate(expression, in: context) { return add(node) }
      nodes.removeLast(nodes.count - oldCount)
    }
    return tabulate(expression, in: context, encode: Self.code)
  }

  /// Works out in advance an expression that depends on at most one variable, which has few values.
  mutating func tabulate(
    _ expression: Expr, in context: Context, encode: (Value) -> Int?
  ) -> Int? {
    let packing: Packing = context.packing
    var evaluator = Evaluator(
      values: Array(repeating: .null, count: packing.fields.count),
      arguments: context.arguments,
      active: context.active)

    let variables: [Int] = expression.variables
    guard let variable = variables.first else {
      guard let value = try? evaluator.value(expression), let code = encode(value) else {
        return nil
      }
      return constant(code)
    }

    // Which rules fire is part of a step's route, so a guard that consults rules about a variable
    // is left to the evaluator.
    guard variables.count == 1, !expression.consultsRules else { return nil }
    guard let codes = packing.meanings[variable].codesIfFew else { return nil }

    var table: [Int?] = []
    for code in codes {
      evaluator.values[variable] = packing.value(for: code, of: variable)
      guard let value = try? evaluator.value(expression) else {
        table.append(nil)
        continue
      }
      guard let entry = encode(value) else { return nil }
      table.append(entry)
    }

    let node = Node(operation: .lookUp, constant: tables.count, field: packing.fields[variable])
    tables += table
    return add(node)
  }

  mutating func constant(_ value: Int) -> Int {
    add(Node(operation: .constant, constant: value))
  }

  /// The node that does an expression's own operation, if there is one and its operands compile.
  private mutating func translate(_ expression: Expr, in context: Context) -> Node? {
    let operands: [Expr] = expression.operands
    switch expression.form {
    case .variable(let variable, _):
      if case .index = context.packing.meanings[variable] { return nil }
      return Node(operation: .load, field: context.packing.fields[variable])

    case .not:
      guard let operand = compile(operands[0], in: context) else { return nil }
      return Node(operation: .not, left: operand)

    case .negate:
      guard let operand = compile(operands[0], in: context) else { return nil }
      return Node(operation: .subtract, left: constant(0), right: operand)

    case .binary(let symbol):
      guard let operation = Self.operations[symbol],
        let left = compile(operands[0], in: context),
        let right = compile(operands[1], in: context)
      else { return nil }
      return Node(operation: operation, left: left, right: right)

    default:
      return nil
    }
  }

  private static func code(for value: Value) -> Int? {
    switch value {
    case .int(let number): number
    case .bool(let truth): number(truth)
    default: nil
    }
  }

  private mutating func add(_ node: Node) -> Int {
    nodes.append(node)
    return nodes.count - 1
  }
}

extension Packing.Meaning {
  /// Every code that a field can hold, where they are few enough for a table.
  fileprivate var codesIfFew: ClosedRange<Int>? {
    switch self {
    case .flag: 0...1
    case .number(let range) where range.span < ValueType.enumerationLimit: range
    case .index(let values, isFixed: true): 0...values.count - 1
    case .number, .index: nil
    }
  }
}
