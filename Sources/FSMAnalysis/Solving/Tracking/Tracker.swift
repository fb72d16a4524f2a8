import FSMModel

/// Works out expressions at one point, and notes each fact about the parameters that it relies on.
///
/// At any other point where the same facts hold, the same expressions come out the same way. So
/// one run stands for a whole region, and negating a fact leads to another.
///
/// It has to take the `Evaluator`'s way through every form of expression. The tests of random
/// guards against brute force hold the two together.
struct Tracker {
  /// Thrown where the `Evaluator` would throw an `out-of-range` finding.
  struct Fault: Error {}

  /// What the names in an expression stand for.
  struct Scope {
    var arguments: [String: Term] = [:]
    var variables: [Term] = []
    var active: [Int] = []
    var grades: [String: Double] = [:]
  }

  /// A term with more parts than this comes from a loop, and is not worth following.
  private static let largestTerm: Int = 200

  let solver: Solver
  let point: Point
  var scope: Scope = .init()
  /// In the order in which they were needed, each once.
  private(set) var facts: [Fact] = []
  /// For each fact without which there would have been a fault, the expression that would fail.
  private(set) var risks: [Fact: Expr] = [:]
  /// Whether the facts account for all that the point decided.
  var isExact: Bool = true
  private var known: Set<Fact> = []

  init(at point: Point, solver: Solver) {
    self.solver = solver
    self.point = point
    scope.arguments = ownArguments
  }

  /// Each parameter under its own name.
  var ownArguments: [String: Term] {
    let names: [String] = solver.parameters.map(\.name.text)
    return Dictionary(zip(names, names.indices.map(Term.parameter))) { first, _ in first }
  }

  mutating func holds(_ test: Expr) throws(Fault) -> Bool {
    try unwrapped(test) == .constant(.bool(true))
  }

  /// A truth, a value of a list and `nil` always come out as constants.
  mutating func term(for expression: Expr) throws(Fault) -> Term {
    if expression.needsRoomyStack {
      return try RoomyStack.run { () throws(Fault) in try term(for: expression) }
    }

    let operands: [Expr] = expression.operands
    switch expression.form {
    case .literal(let value):
      return .constant(value)
    case .variable(let index, _):
      return scope.variables[index]
    case .argument(let name):
      return settled(scope.arguments[name] ?? .constant(.null))
    case .isActive(let state, _):
      return .constant(.bool(scope.active.contains(state)))
    case .grade(let fact):
      return .constant(.double(scope.grades[fact] ?? 0))
    case .not:
      return .constant(.bool(try !holds(operands[0])))
    case .negate:
      return try arithmetic(.subtract, .constant(.int(0)), unwrapped(operands[0]), in: expression)
    case .binary(let symbol):
      return try apply(symbol, in: expression)
    case .function(let function):
      return try apply(function, in: expression)
    case .conditional:
      return try term(for: holds(operands[0]) ? operands[1] : operands[2])
    case .list:
      return Term(listOf: try operands.map { operand throws(Fault) in try term(for: operand) })
    case .matches(let pattern):
      return .constant(.bool(decide(.text(try unwrapped(operands[0]), .matches(pattern), true))))
    case .member(let member):
      return try apply(member, in: expression)
    case .name, .isIn, .call, .consult:
      throw Fault()
    }
  }

  /// An expression's term, as a variable, parameter or input of some type holds it.
  mutating func term(for expression: Expr, as type: ValueType) throws(Fault) -> Term {
    try admit(term(for: expression), to: type, in: expression)
  }

  private mutating func admit(
    _ term: Term, to type: ValueType, in expression: Expr
  ) throws(Fault) -> Term {
    if case .list(let elements) = term, let element = type.element {
      return Term(
        listOf: try elements.map { each throws(Fault) in
          try admit(each, to: element, in: expression)
        })
    }
    if term.constant == nil { try require(term, isOf: type, in: expression) }

    guard let value = term.value(at: point), let admitted = type.admit(value) else { throw Fault() }
    let isSameThroughoutRegion: Bool = term.constant != nil || type.isChosenWhole
    guard !isSameThroughoutRegion else { return .constant(admitted) }

    guard term.parts.count <= Self.largestTerm else {
      isExact = false
      return .constant(admitted)
    }
    let becomesDouble: Bool = admitted != value
    return becomesDouble ? .binary(.multiply, term, .constant(.double(1))) : term
  }

  // MARK: Facts

  /// Notes a fact or its negation, whichever holds, and returns whether the fact does.
  mutating func decide(_ fact: Fact) -> Bool {
    let holds: Bool = fact.holds(at: point)
    let answer: Fact = holds ? fact : fact.negated

    let couldBeOtherwise: Bool = !answer.parameters.isEmpty && solver.box.truth(of: answer) != true
    if couldBeOtherwise, known.insert(answer).inserted {
      facts.append(answer)
    }
    return holds
  }

  /// Notes a fact under which an expression fails, or its negation.
  private mutating func fail(if fact: Fact, in expression: Expr) throws(Fault) {
    if decide(fact) { throw Fault() }
    risks[fact.negated] = expression
  }

  private mutating func require(
    _ term: Term, isOf type: ValueType, in expression: Expr
  ) throws(Fault) {
    let ends: [Value]
    switch type.base {
    case .range(let range): ends = range.ends.map(Value.int)
    case .interval(let range): ends = range.ends.map(Value.double)
    case .choice(let values):
      let isListed: Bool = values.contains { decide(.order(term, .constant($0), .equal)) }
      guard isListed else { throw Fault() }
      return
    case .any:
      isExact = false
      return
    case .bool, .int, .double, .string, .list: return
    }

    try fail(if: .order(term, .constant(ends[0]), .less), in: expression)
    try fail(if: .order(term, .constant(ends[1]), .greater), in: expression)
  }

  /// A parameter as a constant, if it is `nil` or its type is a list.
  private mutating func settled(_ term: Term) -> Term {
    guard case .parameter(let parameter) = term else { return term }

    let type: ValueType = solver.parameters[parameter].type
    if type.isChosenWhole {
      // Of a type that is too large to enumerate, the solver knows only a few samples.
      if type.allValues == nil { isExact = false }
      _ = decide(.choice(parameter: parameter, point[parameter], true))
      return .constant(point[parameter])
    }
    let isNil: Bool = type.isOptional && decide(.choice(parameter: parameter, .null, true))
    return isNil ? .constant(.null) : term
  }

  mutating func unwrapped(_ expression: Expr) throws(Fault) -> Term {
    let result: Term = try term(for: expression)
    guard result != .constant(.null) else { throw Fault() }
    return result
  }

  // MARK: Operators

  private mutating func apply(_ symbol: Expr.Operator, in expression: Expr) throws(Fault) -> Term {
    let left: Expr = expression.operands[0]
    let right: Expr = expression.operands[1]

    switch symbol {
    case .and, .or:
      let first: Bool = try holds(left)
      let isSettled: Bool = first == (symbol == .or)
      return .constant(.bool(isSettled ? first : try holds(right)))
    case .orElse:
      let preferred: Term = try term(for: left)
      return preferred == .constant(.null) ? try term(for: right) : preferred
    case _ where symbol.isComparison && (left.isGrade || right.isGrade):
      return try compareGrades(in: expression)
    case .equal, .unequal:
      return .constant(.bool(try areEqual(left, right) == (symbol == .equal)))
    case _ where symbol.isComparison:
      let fact: Fact = try .order(unwrapped(left), unwrapped(right), Orderings(satisfying: symbol))
      return .constant(.bool(decide(fact)))
    default:
      return try arithmetic(symbol, unwrapped(left), unwrapped(right), in: expression)
    }
  }

  private mutating func areEqual(_ left: Expr, _ right: Expr) throws(Fault) -> Bool {
    if let answer = isChosen(left, as: right) { return answer }
    return try areEqual(term(for: left), term(for: right))
  }

  /// Whether a parameter of a list's type has a value that is written out. Asking only that keeps
  /// all its other values in one region.
  private mutating func isChosen(_ name: Expr, as literal: Expr) -> Bool? {
    guard case .parameter(let parameter) = name.argumentName.flatMap({ scope.arguments[$0] }),
      case let type = solver.parameters[parameter].type, type.allValues != nil, type.isChosenWhole,
      let value = literal.constant.flatMap(type.admit)
    else { return nil }
    return decide(.choice(parameter: parameter, value, true))
  }

  mutating func areEqual(_ left: Term, _ right: Term) -> Bool {
    if let first = left.constant, let second = right.constant { return first.equals(second) }
    if left == .constant(.null) || right == .constant(.null) { return false }
    if let first = left.elements, let second = right.elements {
      return first.elementsEqual(second) { areEqual($0, $1) }
    }

    // A value of the type `Any` may be of another kind than what it is compared with.
    let kinds: [ValueKind] = [left, right].map { ValueKind($0.value(at: point) ?? .null) }
    return ValueKind.shared(by: kinds) != nil && decide(.order(left, right, .equal))
  }

  /// Grades are compared to within a tolerance, which is left to the `Evaluator`.
  private mutating func compareGrades(in comparison: Expr) throws(Fault) -> Term {
    var operands: [Expr] = []
    for operand in comparison.operands {
      let term: Term = try unwrapped(operand)
      if term.constant == nil { isExact = false }

      let literal = Expr(.literal(term.value(at: point) ?? .null), at: operand.position)
      operands.append(operand.isGrade ? operand : literal)
    }

    var evaluator = Evaluator()
    evaluator.grades = scope.grades
    guard let value = try? evaluator.value(Expr(comparison.form, operands, at: comparison.position))
    else { throw Fault() }
    return .constant(value)
  }

  mutating func arithmetic(
    _ symbol: Expr.Operator, _ left: Term, _ right: Term, in expression: Expr
  ) throws(Fault) -> Term {
    if let first = left.elements, let second = right.elements {
      guard first.count + second.count <= Limits.listLength else { throw Fault() }
      return Term(listOf: first + second)
    }
    if symbol == .divide || symbol == .remainder {
      try fail(if: .order(right, .constant(.int(0)), .equal), in: expression)
    }

    let result: Term = .binary(symbol, left, right)
    try fail(if: .overflows(result, true), in: expression)
    guard let value = result.value(at: point) else { throw Fault() }
    return left.constant != nil && right.constant != nil ? .constant(value) : result
  }
}
