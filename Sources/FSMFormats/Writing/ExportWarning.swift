import FSMModel

/// Something that another format cannot hold. An export reports each once, where it first occurs.
enum ExportWarning: Hashable {
  case wildcardPriority
  case historyOfRunMachine
  case ruleSetInGuard
  case severalTargets
  case severalInitialStates
  case transitionOfMachine
  case partlyTextualGuard
  case historyInMermaid
  case machineEntryInSCXML
  case freeChoiceInSCXML
  case deferralInSCXML
  case timersAndCallsInSCXML
  case semanticsInSCXML
  case prefixMatchInSCXML(event: String)
  case divisionInECMAScript
  case patternInECMAScript
  case listInECMAScript

  var message: String {
    switch self {
    case .wildcardPriority:
      "'*' gives way to a state's own transitions, which only .fsm can say"
    case .historyOfRunMachine:
      """
      a machine that a state runs is written inside that state, \
      where its history is not forgotten on leaving
      """
    case .ruleSetInGuard:
      "this guard consults a rule set, which only .fsm can hold"
    case .severalTargets:
      "an arrow has only one target, so the other regions start at their initial states"
    case .severalInitialStates:
      "only one initial state can be drawn, so the other regions start at theirs"
    case .transitionOfMachine:
      "a transition of the whole machine is written from each outermost state"
    case .partlyTextualGuard:
      "a guard that is partly an expression is written as free text"
    case .historyInMermaid:
      """
      Mermaid has no history, so it draws one as a plain state; \
      a comment keeps its meaning for fsmcheck
      """
    case .machineEntryInSCXML:
      "SCXML has no actions for the start of the whole machine, so they are left out"
    case .freeChoiceInSCXML:
      "SCXML has no free choice: the first transition that is enabled wins"
    case .deferralInSCXML:
      "SCXML has no 'defer', so other tools drop the event; a comment keeps it for fsmcheck"
    case .timersAndCallsInSCXML:
      "other tools see timers and answers to calls as plain events; comments keep them for fsmcheck"
    case .semanticsInSCXML:
      "other tools follow SCXML's semantics, and not XState's; a comment keeps them for fsmcheck"
    case .prefixMatchInSCXML(let event):
      """
      other SCXML tools match events by prefix, \
      so they will take \(Spelling.cited(event)) for the event that its name starts with
      """
    case .divisionInECMAScript:
      "ECMAScript divides whole numbers into fractions"
    case .listInECMAScript:
      "ECMAScript's arrays do not behave like lists, so other tools cannot run this"
    case .patternInECMAScript:
      "ECMAScript has no '.matches', so other tools cannot run this guard"
    }
  }
}
