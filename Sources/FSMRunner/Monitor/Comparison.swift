import FSMAnalysis
import FSMModel

/// Where a model came from, which decides what a difference from it means.
enum ModelOrigin {
  case written
  /// The model is what was seen of the implementation earlier.
  case discovered
}

/// One reply set against one expectation, in whatever both of them speak of.
struct Comparison {
  /// The first aspect in which they differ.
  private(set) var difference: Aspects?
  /// The aspects that were compared, up to and including that one.
  private(set) var compared: Aspects = []

  private let reply: MachineReply
  private let expected: Expectation
  private let machine: Machine

  init(_ reply: MachineReply, with expected: Expectation, of machine: Machine, origin: ModelOrigin)
  {
    self.reply = reply
    self.expected = expected
    self.machine = machine

    // A spec cannot say that a rejected event has effects. A discovered one leaves out what the
    // event emitted, and holds whatever else it changed as a transition.
    let isLooseRejection: Bool =
      origin == .discovered && reply.accepted == false && expected.isTaken != expected.stays

    compareStates()
    if difference == nil, !(isLooseRejection && expected.isTaken) { compareAcceptance() }
    if difference == nil, !isLooseRejection { compareOutputs() }
    if difference == nil { compareData() }
    if difference == nil { compareStatesPassed() }
  }

  private mutating func note(_ aspect: Aspects, agrees: Bool) {
    compared.insert(aspect)
    if !agrees { difference = aspect }
  }

  private mutating func compareStates() {
    guard let names = machine.shownStates(in: reply) else { return }
    note(.state, agrees: machine.isIn(names, in: expected.step.configuration))
  }

  private mutating func compareAcceptance() {
    guard let accepted = reply.accepted, !expected.stimulus.isStart, !expected.step.isInevitable
    else { return }
    let agrees: Bool = accepted == expected.isTaken || expected.standing == .ignored

    // An adapter that accepts everything, against a spec that lets it, shows nothing.
    if agrees, accepted, machine.unhandled == .ignored { return }
    note(.acceptance, agrees: agrees)
  }

  private mutating func compareOutputs() {
    guard let outputs = reply.outputs, machine.hasOutputs else { return }
    note(.outputs, agrees: expected.step.emits(outputs))
  }

  private mutating func compareData() {
    guard let data = reply.fields, machine.hasVariable(in: data) else { return }
    note(.data, agrees: machine.wrongValues(in: data, for: expected.step.configuration).isEmpty)
  }

  private mutating func compareStatesPassed() {
    // Events that are sent together may overlap, and so pass states in any order.
    guard reply.via != nil, machine.passesThrough, !expected.stimulus.isTogether else { return }
    guard !expected.step.hasUnorderedStates else { return }
    let wanted: [Int] = machine.statesPassed(by: expected.step.route)
    let shown: [[Int]] = machine.statesPassed(in: reply).map(machine.states.matches(dotted:))

    // An adapter may end the list with the states that it came to rest in.
    let restsThere: Bool = shown.dropFirst(wanted.count).allSatisfy { meanings in
      meanings.count == 1 && expected.step.configuration.leaves.contains(meanings[0])
    }
    note(.via, agrees: restsThere && shown.starts(with: wanted.map { [$0] }))
  }
}
