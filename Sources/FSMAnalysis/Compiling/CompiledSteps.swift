import FSMModel

/// The fast path: steps compiled from traces of the one definition of a step.
///
/// What a step does depends only on the answers to the questions that it asks: how its guards come
/// out, and which of the states that concern it are active. So each input gets a decision tree. A
/// branch that has not been seen yet is run by `Machine.steps`, and its trace is grafted on.
/// Nesting, regions, history, timers and `raise` thus need no second implementation.
struct CompiledSteps {
  /// What a node of a tree does. Its numbers are those of compiled expressions, unless they are named.
  enum Operation {
    /// Goes one way for false, and another for true.
    case test(Int)
    /// Goes another way for each value.
    case branch(Int)
    case assign(Int, to: Field, allowed: ClosedRange<Int>)
    /// The value is not kept, but working it out could fail.
    case compute(Int)
    case overwrite(word: Int, mask: UInt64, bits: UInt64)
    case endWay(Workbench.Ending)
    case beginWay
    case finish
    /// This branch has not been compiled yet.
    case gap(wasMet: Bool)
    /// This branch cannot be compiled.
    case interpret
  }

  enum Outcome {
    /// The workbench has every way in which the step turns out.
    case finished
    /// The step must be run by its definition.
    case interpret
    /// The same, since after some operations it has come to a gap.
    case gap(place: Int, depth: Int)
  }

  private struct Instruction {
    let operation: Operation
    /// The place of the next instruction. After a `test` that is true, it is one further on.
    var next: Int = 0
  }

  private static let longestScript: Int = 512
  /// Steps that each ask about everything are never met twice, and must not fill the memory.
  private static let mostInstructions: Int = 1 << 19

  private var translator: StepTranslator
  private var instructions: [Instruction] = []
  /// Numbers each pair of a `branch` and a value.
  private var branches: KeySet = .init(words: 1)
  /// Where each of those pairs leads.
  private var branchTargets: [Int] = []

  init(for graph: StateGraph) {
    translator = StepTranslator(for: graph.packing, concerns: graph.concerns)
  }

  var allowance: ValueAllowance { translator.expressions.allowance }

  /// Adds a gap, which may be the root of a new tree. Returns its place.
  @discardableResult
  mutating func addGap() -> Int {
    instructions.append(Instruction(operation: .gap(wasMet: false)))
    return instructions.count - 1
  }

  /// Takes a step from the workbench's source.
  ///
  /// A fault is left to the definition, which can say what went wrong.
  @inline(__always)
  mutating func run(_ tree: Int, on bench: inout Workbench) -> Outcome {
    bench.beginStep()

    var place = tree
    var depth = 0
    while true {
      let instruction: Instruction = instructions[place]
      var next: Int = instruction.next

      switch instruction.operation {
      case .test(let expression):
        guard let truth = value(of: expression, on: bench) else { return .interpret }
        next &+= truth
      case .branch(let expression):
        guard let value = value(of: expression, on: bench),
          let target = target(of: place, for: value)
        else { return .interpret }
        next = target
      case .assign(let expression, to: let field, let allowed):
        guard let value = value(of: expression, on: bench), allowed.contains(value)
        else { return .interpret }
        field.write(value, to: bench.target)
      case .compute(let expression):
        guard value(of: expression, on: bench) != nil else { return .interpret }
      case .overwrite(let word, let mask, let bits):
        bench.target[word] = (bench.target[word] & ~mask) | bits
      case .endWay(let ending):
        bench.endWay(ending)
      case .beginWay:
        bench.beginWay()
      case .finish:
        return .finished
      case .gap:
        return .gap(place: place, depth: depth)
      case .interpret:
        return .interpret
      }

      place = next
      depth &+= 1
    }
  }

  @inline(__always)
  private mutating func value(of expression: Int, on bench: Workbench) -> Int? {
    translator.expressions.compiled.value(of: expression, in: bench.target)
  }

  /// Where a `branch` leads for a value. There is nowhere once the trees are too large.
  private mutating func target(of place: Int, for value: Int) -> Int? {
    let pair: UInt64 = UInt64(place) << 32 | UInt64(value)
    guard
      let number = withUnsafePointer(
        to: pair, { isFull ? branches.number(of: $0) : branches.insert($0) })
    else { return nil }

    if number == branchTargets.count { branchTargets.append(addGap()) }
    return branchTargets[number]
  }

  // MARK: - Grafting

  private var isFull: Bool { instructions.count >= Self.mostInstructions }

  /// Notes that a step has come to a gap, and returns whether to fill it.
  ///
  /// Many branches are taken only once, so one is compiled when it is met for the second time.
  mutating func meetGap(at place: Int) -> Bool {
    guard case .gap(let wasMet) = instructions[place].operation else { return false }
    instructions[place] = Instruction(operation: .gap(wasMet: true))
    return wasMet && !isFull
  }

  /// Fills the gap that the workbench's source comes to, with the rest of its step.
  @inline(never)
  mutating func graft(
    _ traces: [StepTrace], of ways: [StepTranslator.Way], on plan: Agenda.Plan,
    using bench: inout Workbench
  ) {
    let script: [Operation]? = translator.script(for: traces, of: ways, knowing: plan.part)

    while case .gap(let place, let depth) = run(plan.tree, on: &bench) {
      if let script, depth < script.count, script.count <= Self.longestScript {
        fill(place, with: script[depth])
      } else {
        fill(place, with: .interpret)
      }
    }
  }

  private mutating func fill(_ place: Int, with operation: Operation) {
    instructions[place] = Instruction(operation: operation, next: instructions.count)

    switch operation {
    case .test:
      addGap()
      addGap()
    case .assign, .compute, .overwrite, .endWay, .beginWay:
      addGap()
    case .branch, .finish, .gap, .interpret:
      break
    }
  }
}
