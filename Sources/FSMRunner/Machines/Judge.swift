import FSMAnalysis
import FSMModel

/// Compares what an implementation did with what the spec says, in whatever both of them speak of.
final class Judge {
  private let machine: Machine
  /// What has been compared after an event, and at a start.
  private(set) var compared: Aspects = []
  private(set) var comparedAtStart: Aspects = []

  private(set) var comparedVariables: Set<String> = []
  /// A move whose reply left the state out, which is fine only if every reply to an event does.
  private(set) var stateless: Move?

  init(_ machine: Machine) { self.machine = machine }

  /// The first thing in which they differ.
  func difference(_ move: Move, _ reply: MachineReply) -> Aspects? {
    if repeats(move, reply) { return nil }
    let found: Aspects? = compare(move, reply)
    if found == nil { move.agreed = reply }
    return found
  }

  /// Whether the reply is one that already agreed with the move.
  func repeats(_ move: Move, _ reply: MachineReply) -> Bool {
    // Once outputs have been shown, leaving them out means that there were none; an earlier verdict may not have known that.
    move.agreed == reply && (reply.outputs != nil || !move.hasOutputs)
  }

  private func compare(_ move: Move, _ reply: MachineReply) -> Aspects? {
    var seen: Aspects = []
    defer { if move.from < 0 { comparedAtStart.formUnion(seen) } else { compared.formUnion(seen) } }
    if reply.states == nil, move.from >= 0 { stateless = stateless ?? move }
    if let names = reply.states {
      seen.insert(.state)
      guard
        names == move.names || isSame(names, as: move.step.configuration.leaves)
          || [names.sorted().joined(separator: "+")] == move.names
      else { return .state }
    }
    if let accepted = reply.accepted, move.from >= 0 {
      // An adapter that accepts everything, against a spec that lets it, shows nothing.
      if machine.unhandled != .ignored || !accepted { seen.insert(.acceptance) }
      guard accepted == move.isHandled || !move.isHandled && move.policy == .ignored else {
        return .acceptance
      }
    }
    if machine.hasOutputs,
      let outputs = reply.outputs ?? (compared.contains(.outputs) && move.from >= 0 ? [] : nil)
    {
      seen.insert(.outputs)
      guard move.step.outputs.describe(outputs) else { return .outputs }
    }
    if let data = reply.data, !machine.variables.isEmpty {
      for variable in machine.variables where data[variable.name] != nil {
        seen.insert(.data)
        comparedVariables.insert(variable.name)
      }
      guard differingVariables(move, data).isEmpty else { return .data }
    }
    if reply.via != nil, machine.passesThrough {
      seen.insert(.via)
      let (expected, actual): ([Int], [String]) = (
        machine.statesPassed(by: move.step.route), passed(in: reply)
      )
      let extra: ArraySlice<String> = actual.dropFirst(expected.count)
      let restsThere: Bool = extra.allSatisfy { name in
        move.step.configuration.leaves.contains { machine.states.matches(dotted: name) == [$0] }
      }
      guard actual.count >= expected.count, restsThere,
        zip(actual, expected).allSatisfy({ machine.states.matches(dotted: $0) == [$1] })
      else { return .via }
    }
    return nil
  }

  /// The names in `via`, but for those of outer states and choices, which an adapter may or may not list.
  func passed(in reply: MachineReply) -> [String] {
    (reply.via ?? []).filter { name in
      !machine.states.matches(dotted: name).contains {
        !machine.states[$0].isLeaf || machine.states[$0].kind.isPseudo
      }
    }
  }

  func differingVariables(_ move: Move, _ data: [String: FSMValue]) -> [(
    name: String, expected: FSMValue, actual: FSMValue
  )] {
    machine.data(in: move.step.configuration).inKeyOrder.compactMap { name, expected in
      guard let actual = data[name], !actual.equals(expected) else { return nil }
      // Two right programs may round a sum of fractions differently.
      if case .double(let number) = expected, let other = actual.number,
        abs(number - other) <= 1e-9 * max(1, abs(number))
      {
        return nil
      }
      return (name, expected, actual)
    }
  }

  /// Whether the names are exactly these innermost states, in any order, perhaps with their ancestors.
  private func isSame(_ names: [String], as leaves: [Int]) -> Bool {
    let meanings: [[Int]] = names.map(machine.states.matches(dotted:))
    let states: Set<Int> = Set(meanings.joined())
    return meanings.allSatisfy { $0.count == 1 } && states.isSuperset(of: leaves)
      && states.isSubset(of: machine.activeStates(leaves))
  }
}
