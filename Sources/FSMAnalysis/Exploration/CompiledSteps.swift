import FSMModel

/// The fast path: steps compiled from traces of the one definition of a step.
///
/// From given states, on a given event, what a step does depends only on how its guards come out. So each
/// such pair gets a decision tree of guards and assignments. A branch that has not been seen yet is run by
/// `Machine.steps`, and its trace is grafted on. Nesting, history and `raise` thus need no second implementation.
struct CompiledSteps {
  enum Instruction {
    case unknown
    /// This branch cannot be compiled.
    case interpret
    case test(Int, then: Int, else: Int)
    case assign(Int, to: Packing.Field, lowest: Int, highest: Int, then: Int)
    case compute(Int, then: Int)
    case arrive(control: Int, route: Int)
    case unhandled
  }

  enum Outcome {
    case arrived(route: Int)
    case unhandled
    case interpret
    /// Interpret, then graft the trace at this instruction, which lies this many entries into it.
    case learn(at: Int, depth: Int)
  }

  private static let longestTrace: Int = 256

  private var expressions: CompiledExpressions = .init()
  private var instructions: [Instruction] = []

  mutating func newTree(_ first: Instruction = .unknown) -> Int {
    instructions.append(first)
    return instructions.count - 1
  }

  /// Turns `key` into the configuration that the step arrives at.
  @inline(__always)
  func run(_ tree: Int, on key: UnsafeMutablePointer<UInt64>, control: Packing.Field) -> Outcome {
    var (place, depth): (Int, Int) = (tree, 0)
    while true {
      switch instructions[place] {
      case .test(let expression, let yes, let no):
        guard let value = expressions.value(expression, key) else { return .interpret }
        place = value != 0 ? yes : no
      case .assign(let expression, let field, let lowest, let highest, let next):
        guard let value = expressions.value(expression, key), value >= lowest, value <= highest
        else {
          return .interpret
        }
        field.write(value, to: key)
        place = next
      case .compute(let expression, let next):
        guard expressions.value(expression, key) != nil else { return .interpret }
        place = next
      case .arrive(let target, let route):
        control.write(target, to: key)
        return .arrived(route: route)
      case .unhandled: return .unhandled
      case .interpret: return .interpret
      case .unknown: return .learn(at: place, depth: depth)
      }
      depth &+= 1
    }
  }

  mutating func graft(
    _ trace: StepTrace, ending: Instruction, at start: Int, depth: Int, _ packing: inout Packing,
    _ machine: Machine
  ) {
    var place: Int = start
    defer { if case .unknown = instructions[place] { instructions[place] = .interpret } }
    guard trace.isComplete, trace.entries.count <= Self.longestTrace else { return }
    var skipped = 0
    for entry in trace.entries {
      // A test or an output that reads no variable comes out the same every time.
      let isAssignment: Bool = if case .assign = entry.work { true } else { false }
      guard isAssignment || entry.expression.hasVariables else { continue }
      skipped += 1
      guard skipped > depth else { continue }
      let context = CompiledExpressions.Context(
        arguments: entry.arguments, active: entry.active)
      let next: Int = newTree()
      switch entry.work {
      case .test(let outcome):
        guard let test = expressions.compile(entry.expression, in: context, packing) else { return }
        let other: Int = newTree()
        instructions[place] = .test(
          test, then: outcome ? next : other, else: outcome ? other : next)
      case .compute:
        let cannotFail: Bool = entry.expression.operands.isEmpty
        guard
          let value = expressions.compile(
            cannotFail ? Expr(.literal(.int(0)), at: entry.expression.position) : entry.expression,
            in: context, packing
          )
        else { return }
        instructions[place] = .compute(value, then: next)
      case .assign(let variable):
        var (range, value): (ClosedRange<Int>, Int?) = (.min ... .max, nil)
        if case .index = packing.meanings[variable] {
          let type: ValueType = machine.variables[variable].declaration.type
          value = expressions.tabulate(entry.expression, in: context, packing) {
            type.admit($0).map { packing.code($0, for: variable) }
          }
        } else {
          if case .number(let allowed) = packing.meanings[variable] { range = allowed }
          value = expressions.compile(entry.expression, in: context, packing)
        }
        guard let value else { return }
        instructions[place] = .assign(
          value, to: packing.fields[variable], lowest: range.lowerBound, highest: range.upperBound,
          then: next)
      }
      place = next
    }
    instructions[place] = ending
  }
}
