/// One spec's share of a linked machine: the machine itself, or one that it runs.
struct MachinePart {
  let spec: MachineSpec
  /// Where each of the spec's states went in the linked machine's tree.
  var placed: [Int]
  /// Checks the spec's expressions, which see only its own variables and states.
  var checker: TypeChecker = .init()

  /// The timers that stand for each event which a `timer` line names.
  var timersByEvent: [String: [Int]] = [:]

  /// The part's outermost state: the linked machine itself, or the state that runs the part.
  var root: Int { placed[StateTree.root] }
}
