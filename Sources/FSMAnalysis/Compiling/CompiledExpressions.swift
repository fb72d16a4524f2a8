import FSMModel

/// Expressions that work on packed configurations, with no allocation.
///
/// One goes by the index of its root node. Its value is an `Int`, in which 1 and 0 stand for true
/// and false. There is none where only the evaluator can answer, as when it would report a fault.
/// `ExpressionCompiler` makes them.
struct CompiledExpressions {
  enum Operation: UInt8 {
    case constant, load, recall, fault
    case not, and, or, conditional
    case equal, unequal, less, atMost, greater, atLeast
    case add, subtract, multiply, divide, remainder, least, greatest, magnitude
    /// -1, 0 or 1, as one `Double` is below, at or above another.
    case compareDoubles
    /// The `Double` that equals an `Int`, and the one that has a number among `values`.
    case widen, unnumber
  }

  /// Every node has the same plain fields, so that one switch is all that running it takes.
  struct Node {
    let operation: Operation
    /// The nodes of its operands.
    var left: Int = 0
    var right: Int = 0
    /// The value of a `constant`, the memo of a `recall`, or the condition of a `conditional`.
    var detail: Int = 0
    /// The variable of a `load`.
    var field: Field = .init(largest: 0)
  }

  /// Numbers the values that are not an `Int` themselves.
  let values: Numbering<Value> = .init()
  private var nodes: [Node] = []
  private var memos: Memos

  /// - Parameter words: The length of a key.
  init(words: Int) {
    memos = Memos(words: words)
  }

  mutating func add(_ node: Node) -> Int {
    nodes.append(node)
    return nodes.count - 1
  }

  mutating func addMemo(reading fields: [Field], work: @escaping Memos.Work) -> Int {
    add(Node(operation: .recall, detail: memos.add(reading: fields, work: work)))
  }

  // MARK: - Whole numbers and truths

  @inline(__always)
  mutating func value(of index: Int, in key: UnsafePointer<UInt64>) -> Int? {
    switch nodes[index].operation {
    case .constant: nodes[index].detail
    case .load: nodes[index].field.read(key)
    default: compute(index, in: key)
    }
  }

  /// The value of a node that has operands or a memo.
  private mutating func compute(_ index: Int, in key: UnsafePointer<UInt64>) -> Int? {
    let node: Node = nodes[index]
    switch node.operation {
    case .recall: return memos.result(of: node.detail, for: key)
    case .fault: return nil
    case .conditional: return branch(of: node, in: key).flatMap { valueOutOfLine(of: $0, in: key) }
    case .compareDoubles: return compareDoubles(node, in: key)
    default: break
    }

    guard let left = value(of: node.left, in: key) else { return nil }
    switch node.operation {
    case .not: return 1 - left
    case .magnitude: return Int(exactly: left.magnitude)
    case .and where left == 0, .or where left != 0: return left
    default: break
    }

    guard let right = value(of: node.right, in: key) else { return nil }
    return Self.apply(node.operation, left, right)
  }

  /// The same as `value`, for the rarer operations, which are not worth a copy of it.
  @inline(never)
  private mutating func valueOutOfLine(of index: Int, in key: UnsafePointer<UInt64>) -> Int? {
    value(of: index, in: key)
  }

  private mutating func branch(of conditional: Node, in key: UnsafePointer<UInt64>) -> Int? {
    valueOutOfLine(of: conditional.detail, in: key).map {
      $0 != 0 ? conditional.left : conditional.right
    }
  }

  @inline(__always)
  private static func apply(_ operation: Operation, _ left: Int, _ right: Int) -> Int? {
    switch operation {
    case .equal: Int(truth: left == right)
    case .unequal: Int(truth: left != right)
    case .less: Int(truth: left < right)
    case .atMost: Int(truth: left <= right)
    case .greater: Int(truth: left > right)
    case .atLeast: Int(truth: left >= right)
    case .add: exact(left.addingReportingOverflow(right))
    case .subtract: exact(left.subtractingReportingOverflow(right))
    case .multiply: exact(left.multipliedReportingOverflow(by: right))
    case .divide: exact(left.dividedReportingOverflow(by: right))
    case .remainder: exact(left.remainderReportingOverflow(dividingBy: right))
    case .least: min(left, right)
    case .greatest: max(left, right)
    // Their left operand has not decided them.
    case .and, .or: right
    default: preconditionFailure("\(operation) does not take two whole numbers")
    }
  }

  private static func exact(_ result: (partialValue: Int, overflow: Bool)) -> Int? {
    result.overflow ? nil : result.partialValue
  }

  // MARK: - Doubles

  private mutating func compareDoubles(_ node: Node, in key: UnsafePointer<UInt64>) -> Int? {
    guard let left = double(of: node.left, in: key), let right = double(of: node.right, in: key)
    else { return nil }
    return Int(truth: left > right) - Int(truth: left < right)
  }

  private mutating func double(of index: Int, in key: UnsafePointer<UInt64>) -> Double? {
    let node: Node = nodes[index]
    switch node.operation {
    case .widen: return value(of: node.left, in: key).flatMap(Double.init(exactly:))
    case .unnumber: return value(of: node.left, in: key).flatMap { values[$0].number }
    case .conditional: return branch(of: node, in: key).flatMap { double(of: $0, in: key) }
    case .magnitude: return double(of: node.left, in: key)?.magnitude
    default: break
    }

    guard let left = double(of: node.left, in: key), let right = double(of: node.right, in: key)
    else { return nil }
    let result: Double = Self.apply(node.operation, left, right)
    return result.isFinite ? result : nil
  }

  private static func apply(_ operation: Operation, _ left: Double, _ right: Double) -> Double {
    switch operation {
    case .add: left + right
    case .subtract: left - right
    case .multiply: left * right
    case .least: min(left, right)
    case .greatest: max(left, right)
    case .divide: left / right
    default: preconditionFailure("\(operation) does not take two Doubles")
    }
  }
}

extension Int {
  @inline(__always)
  init(truth: Bool) {
    self = truth ? 1 : 0
  }
}
