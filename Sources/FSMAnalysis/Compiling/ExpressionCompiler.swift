import FSMModel

/// Compiles expressions for packed configurations.
///
/// Logic and arithmetic get nodes of their own. Anything else is left to the evaluator, behind a
/// memo.
struct ExpressionCompiler {
  private typealias Node = CompiledExpressions.Node
  private typealias Operation = CompiledExpressions.Operation

  /// What is constant while a compiled expression runs.
  struct Context {
    /// With none, the active states are read from the key.
    var active: [Int]?
    var arguments: [String: Value] = [:]
  }

  /// What a compiled expression is to give.
  enum Purpose: Hashable {
    case truth
    case wholeNumber
    /// A number that is the same for equal values.
    case value
    /// The code of the value in a variable's field.
    case storing(inVariable: Int)
    /// Whether the value is longer than a list variable's `max`.
    case excess(overVariable: Int)
    /// A number that is the same where the same rules fire.
    case firings
    /// Anything, so long as it does not fail.
    case success
  }

  /// What makes two expressions the same, so that they can share their nodes and their memos.
  private struct Identity: Hashable {
    let purpose: Purpose
    let text: String
    let variables: [Int]
    let arguments: [Value?]
    let states: [Int]
    let areActive: [Bool]?
  }

  private static let operations: [Expr.Operator: Operation] = [
    .and: .and, .or: .or,
    .equal: .equal, .unequal: .unequal,
    .less: .less, .atMost: .atMost, .greater: .greater, .atLeast: .atLeast,
    .add: .add, .subtract: .subtract,
    .multiply: .multiply, .divide: .divide, .remainder: .remainder,
  ]

  var compiled: CompiledExpressions
  let allowance: ValueAllowance = .init()
  private let packing: Packing
  private let firings: Numbering<[RuleFiring]> = .init()
  private var known: [Identity: Int] = [:]

  init(for packing: Packing) {
    self.packing = packing
    compiled = CompiledExpressions(words: packing.words)
  }

  mutating func compile(_ expression: Expr, for purpose: Purpose, in context: Context) -> Int {
    if expression.needsRoomyStack {
      return RoomyStack.run { compile(expression, for: purpose, in: context) }
    }

    let identity: Identity = identity(of: expression, for: purpose, in: context)
    if let node = known[identity] { return node }

    let node: Int =
      translate(expression, for: purpose, in: context)
      ?? evaluate(expression, for: purpose, in: context)
    known[identity] = node
    return node
  }

  /// A node that gives what some work on one field does.
  mutating func recalling(_ field: Field, work: @escaping (_ code: Int) -> Int) -> Int {
    compiled.addMemo(reading: [field]) { work(field.read($0)) }
  }

  mutating func loading(_ field: Field) -> Int {
    compiled.add(Node(operation: .load, field: field))
  }

  private func identity(of expression: Expr, for purpose: Purpose, in context: Context) -> Identity
  {
    let parts: [Expr] = expression.parts
    let states: [Int] = expression.mentionedStates
    return Identity(
      purpose: purpose,
      text: expression.description,
      variables: parts.compactMap(\.variableIndex),
      arguments: parts.compactMap(\.argumentName).map { context.arguments[$0] },
      states: states,
      areActive: context.active.map { states.map($0.contains) })
  }

  // MARK: - What has nodes of its own

  private mutating func translate(_ expression: Expr, for purpose: Purpose, in context: Context)
    -> Int?
  {
    let kind: ValueKind = packing.machine.certainKind(of: expression, given: context.arguments)
    guard suits(kind, purpose), isWorthTranslating(expression, in: context) else { return nil }
    return node(for: expression, of: kind, in: context).map { compiled.add($0) }
  }

  /// Whether a value of some kind is itself what is wanted.
  private func suits(_ kind: ValueKind, _ purpose: Purpose) -> Bool {
    switch purpose {
    case .truth: kind == .bool
    case .wholeNumber: kind == .int
    case .success: kind == .bool || kind == .int
    case .storing(let variable):
      switch packing.meanings[variable] {
      case .flag: kind == .bool
      case .number: kind == .int
      case .index: false
      }
    case .value, .excess, .firings: false
    }
  }

  /// A constant is better worked out now, and all that is done to one numbered value in one memo.
  private func isWorthTranslating(_ expression: Expr, in context: Context) -> Bool {
    let fields: [Field] = fields(readBy: expression, in: context)
    guard fields.count == 1 else { return !fields.isEmpty }
    guard let variable = expression.variables.first else { return false }
    if case .index = packing.meanings[variable] { return false }
    return true
  }

  /// The node that does an expression's own operation, if there is one.
  private mutating func node(for expression: Expr, of kind: ValueKind, in context: Context) -> Node?
  {
    let operands: [Expr] = expression.operands
    func applying(_ operation: Operation, on operands: [Expr], as kind: ValueKind) -> Node {
      let nodes: [Int] = operands.map { operand($0, as: kind, in: context) }
      return Node(operation: operation, left: nodes[0], right: nodes[nodes.count - 1])
    }

    switch expression.form {
    case .variable(let variable, _):
      return Node(operation: .load, field: packing.fields[variable])
    case .not:
      return applying(.not, on: operands, as: .bool)
    case .negate:
      return applying(
        .subtract, on: [Expr(.literal(.int(0)), at: expression.position)] + operands, as: kind)
    case .function(.abs):
      return applying(.magnitude, on: operands, as: kind)
    case .function(let function) where operands.count == 2:
      return applying(function == .min ? .least : .greatest, on: operands, as: kind)
    case .conditional:
      var conditional: Node = applying(.conditional, on: Array(operands.dropFirst()), as: kind)
      conditional.detail = compile(operands[0], for: .truth, in: context)
      return conditional
    case .binary(let symbol):
      guard let operation = Self.operations[symbol] else { return nil }
      guard symbol.isComparison else { return applying(operation, on: operands, as: kind) }

      switch packing.machine.commonKind(of: operands, given: context.arguments) {
      case .int: return applying(operation, on: operands, as: .int)
      case .bool where symbol.isEquality: return applying(operation, on: operands, as: .bool)
      case .double:
        let order: Int = compiled.add(applying(.compareDoubles, on: operands, as: .double))
        return Node(operation: operation, left: order, right: constant(0))
      default: return nil
      }
    default:
      return nil
    }
  }

  private mutating func operand(_ expression: Expr, as kind: ValueKind, in context: Context) -> Int
  {
    guard kind == .double else {
      return compile(expression, for: kind == .bool ? .truth : .wholeNumber, in: context)
    }

    if packing.machine.certainKind(of: expression, given: context.arguments) == .int {
      let whole: Int = compile(expression, for: .wholeNumber, in: context)
      return compiled.add(Node(operation: .widen, left: whole))
    }
    if isWorthTranslating(expression, in: context),
      let node = node(for: expression, of: .double, in: context)
    {
      return compiled.add(node)
    }
    let number: Int = compile(expression, for: .value, in: context)
    return compiled.add(Node(operation: .unnumber, left: number))
  }

  private mutating func constant(_ value: Int?) -> Int {
    compiled.add(value.map { Node(operation: .constant, detail: $0) } ?? Node(operation: .fault))
  }

  // MARK: - What is left to the evaluator

  private mutating func evaluate(_ expression: Expr, for purpose: Purpose, in context: Context)
    -> Int
  {
    let encode: (Value, [RuleFiring]) -> Int? = encoding(for: purpose)
    func result(values: [Value], active: [Int]) -> Int? {
      var evaluator = Evaluator(values: values, arguments: context.arguments, active: active)
      guard let value = try? evaluator.value(expression) else { return nil }
      return encode(value, evaluator.consulted)
    }

    let fields: [Field] = fields(readBy: expression, in: context)
    guard !fields.isEmpty else { return constant(result(values: [], active: context.active ?? [])) }

    return compiled.addMemo(reading: fields) { [packing] key in
      let active: [Int] = context.active ?? packing.machine.activeStates(packing.leaves(key))
      return result(values: packing.values(key), active: active)
    }
  }

  private func fields(readBy expression: Expr, in context: Context) -> [Field] {
    let states: [Int] = context.active == nil ? expression.mentionedStates : []
    let regions: [Int] = states.map(packing.regions.region(of:)).distinct
    return expression.variables.map { packing.fields[$0] }
      + regions.map { packing.regionFields[$0] }
  }

  /// Turns a value, with the rules that fired for it, into what is wanted.
  private func encoding(for purpose: Purpose) -> (Value, [RuleFiring]) -> Int? {
    { [packing, allowance, firings, values = compiled.values] value, fired in
      switch (purpose, value) {
      case (.truth, .bool(let truth)): Int(truth: truth)
      case (.wholeNumber, .int(let number)): number
      case (.truth, _), (.wholeNumber, _): nil
      case (.value, _): allowance.number(of: value, in: values)
      case (.storing(let variable), _):
        packing.machine.type(of: variable).admit(value)
          .flatMap { allowance.code(for: $0, of: variable, in: packing) }
      case (.excess(let variable), _):
        Int(truth: packing.machine.type(of: variable).isBeyondMax(value))
      case (.firings, _): firings.number(fired)
      case (.success, _): 0
      }
    }
  }
}
