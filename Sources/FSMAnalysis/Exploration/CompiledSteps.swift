import FSMModel

/// The fast path: steps compiled from traces of the one definition of a step.
///
/// From given states, on a given event, what a step does depends only on how its guards come out.
/// So each such pair gets a decision tree of guards and assignments. A branch that has not been
/// seen yet is run by `Machine.steps`, and its trace is grafted on. Nesting, history and `raise`
/// thus need no second implementation.
struct CompiledSteps {
  /// A node of a decision tree. Each `then` and `else` is the place of another instruction.
  enum Instruction {
    /// This branch has not been seen yet.
    case unknown
    /// This branch cannot be compiled.
    case interpret
    case test(expression: Int, then: Int, else: Int)
    case assign(expression: Int, to: Packing.Field, allowed: ClosedRange<Int>, then: Int)
    /// The value is not kept, but working it out could fail.
    case compute(expression: Int, then: Int)
    case arrive(control: Int, route: Int)
    case unhandled
  }

  /// An `unknown` instruction that a step has come to.
  struct Gap {
    let place: Int
    /// How many instructions the step ran before it.
    let depth: Int
  }

  enum Outcome {
    case arrived(route: Int)
    case unhandled
    /// The step must be run by its definition.
    case interpret
    /// The same, and then its trace can be grafted on.
    case learn(Gap)
  }

  private static let longestTrace: Int = 256

  private var expressions: CompiledExpressions = .init()
  private var instructions: [Instruction] = []

  /// Adds an instruction, which may be the root of a new tree. Returns its place.
  mutating func add(_ instruction: Instruction) -> Int {
    instructions.append(instruction)
    return instructions.count - 1
  }

  /// Turns `key` into the configuration that the step arrives at.
  ///
  /// A fault is left to the definition, which can say what went wrong.
  @inline(__always)
  func run(
    _ tree: Int, on key: UnsafeMutablePointer<UInt64>, controlField: Packing.Field
  ) -> Outcome {
    var place = tree
    var depth = 0
    while true {
      switch instructions[place] {
      case .test(let expression, then: let whenTrue, else: let whenFalse):
        guard let value = expressions.value(of: expression, in: key) else { return .interpret }
        place = value != 0 ? whenTrue : whenFalse

      case .assign(let expression, to: let field, let allowed, then: let next):
        guard let value = expressions.value(of: expression, in: key), allowed.contains(value)
        else { return .interpret }
        field.write(value, to: key)
        place = next

      case .compute(let expression, then: let next):
        guard expressions.value(of: expression, in: key) != nil else { return .interpret }
        place = next

      case .arrive(let control, let route):
        controlField.write(control, to: key)
        return .arrived(route: route)

      case .unhandled:
        return .unhandled
      case .interpret:
        return .interpret
      case .unknown:
        return .learn(Gap(place: place, depth: depth))
      }
      depth &+= 1
    }
  }

  /// Fills a gap with the rest of the step that came to it, as far as that can be compiled.
  mutating func graft(
    _ trace: StepTrace, endingWith ending: Instruction, at gap: Gap, packing: Packing,
    machine: Machine
  ) {
    // Compiled, a `true` that is passed as `Any` would look like 1.
    guard trace.isComplete, trace.entries.count <= Self.longestTrace, !machine.takesAny else {
      instructions[gap.place] = .interpret
      return
    }

    // A test or an output that reads no variable comes out the same every time.
    let varying = trace.entries.filter { $0.work.isAssignment || $0.expression.hasVariables }

    var place: Int = gap.place
    for entry in varying.dropFirst(gap.depth) {
      let context = CompiledExpressions.Context(
        packing: packing, active: entry.active, arguments: entry.arguments)
      let next: Int = add(.unknown)

      let instruction: Instruction? =
        switch entry.work {
        case .test(let outcome):
          test(entry.expression, in: context, when: outcome, then: next)
        case .compute, .pass:
          computation(of: entry.expression, in: context, then: next)
        case .assign(let variable):
          assignment(of: entry.expression, to: variable, of: machine, in: context, then: next)
        }

      guard let instruction else {
        instructions[place] = .interpret
        return
      }
      instructions[place] = instruction
      place = next
    }
    instructions[place] = ending
  }

  /// A test that goes on to `next` for one outcome, and to a new gap for the other.
  private mutating func test(
    _ expression: Expr, in context: CompiledExpressions.Context, when outcome: Bool, then next: Int
  ) -> Instruction? {
    guard let test = expressions.compile(expression, in: context) else { return nil }

    let unseen: Int = add(.unknown)
    return outcome
      ? .test(expression: test, then: next, else: unseen)
      : .test(expression: test, then: unseen, else: next)
  }

  private mutating func computation(
    of expression: Expr, in context: CompiledExpressions.Context, then next: Int
  ) -> Instruction? {
    // Reading a variable cannot fail, whatever its type, so any constant will do in its place.
    let cannotFail: Bool = expression.operands.isEmpty
    let value: Int? =
      cannotFail ? expressions.constant(0) : expressions.compile(expression, in: context)
    return value.map { .compute(expression: $0, then: next) }
  }

  private mutating func assignment(
    of expression: Expr, to variable: Int, of machine: Machine,
    in context: CompiledExpressions.Context, then next: Int
  ) -> Instruction? {
    let packing: Packing = context.packing
    var allowed: ClosedRange<Int> = .min ... .max
    let code: Int?

    switch packing.meanings[variable] {
    case .flag:
      code = expressions.compile(expression, in: context)
    case .number(let range):
      allowed = range
      code = expressions.compile(expression, in: context)
    case .index:
      let type: ValueType = machine.variables[variable].declaration.type
      code = expressions.tabulate(expression, in: context) { value in
        type.admit(value).map { packing.code(for: $0, of: variable) }
      }
    }

    guard let code else { return nil }
    return .assign(expression: code, to: packing.fields[variable], allowed: allowed, then: next)
  }
}

extension StepTrace.Work {
  fileprivate var isAssignment: Bool {
    guard case .assign = self else { return false }
    return true
  }
}
