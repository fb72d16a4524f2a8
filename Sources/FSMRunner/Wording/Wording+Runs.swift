import FSMAnalysis
import FSMModel

/// What is said of a run: what it could not check, and how far it went.
extension Wording {
  private static let mostScenariosSuggested: Int = 3

  // MARK: Choosing what to check

  static let noImplementation: Finding = .init(
    .modelOnly, "no implementation was checked, only the specs; give --adapter, or say --model-only"
  )

  static func nothingMatches(filter: String) -> Finding {
    let text: String = Spelling.cited(filter)
    return Finding(.usage, "no subject or scenario has \(text) in its name, so nothing was checked")
  }

  static func noModelToCheck(_ first: Name) -> Finding {
    Finding(
      .usage, "every subject comes from the implementation, so --model-only would check nothing",
      at: first.position)
  }

  static func scenarioWithoutSubject(_ scenario: Name) -> Finding {
    let heading = "scenario \(Spelling.quoted(scenario.text)) for NAME"
    return Finding(.unknownName, "say whose scenario this is: \(heading)", at: scenario.position)
  }

  static func noSubject(named name: String, among names: [String]) -> Finding {
    let hint: String = NearestName.hint(name, names)
    return Finding(.adapter, "the spec has no subject \(Spelling.cited(name))\(hint)")
  }

  static func noScenario(named name: String, of subject: Name) -> Finding {
    Finding(.unknownName, "\(subject.cited) has no scenario \(Spelling.cited(name))")
  }

  static func unknownSubject(_ name: Name, among names: [String]) -> Finding {
    .unknown("machine or rule set", name, among: names)
  }

  static func unknownEvent(_ name: Name, among names: Set<String>) -> Finding {
    .unknown("event", name, among: names)
  }

  // MARK: Subjects with no written model

  static func nothingAskedOf(_ name: Name) -> Finding {
    let message = """
      \(name.cited) comes from the implementation, so it needs a scenario or a requirement: \
      comparing code with itself checks nothing
      """
    return Finding(.syntax, message)
  }

  static func timeNotDiscovered(_ name: Name) -> Finding {
    let message = """
      \(name.cited) was tested in part: discovery sends only events, so no time passed, no call was \
      answered and nothing ran out of turn; write its spec to check those
      """
    return Finding(.partial, message, at: name.position)
  }

  static func moveNeedsASpec(of name: Name, at position: SourcePosition) -> Finding {
    let message =
      "\(name.cited) comes from the implementation, so its scenarios can only send one event at a time"
    return Finding(.unsupported, message, at: position)
  }

  static func timerIsNotCancelled(_ event: Name) -> Finding {
    let message =
      "the <send> of \(event.cited) is taken as a timer that stops when its state is left, though no <cancel> there says so"
    return Finding(.lossyImport, message, at: event.position)
  }

  static func notDiscovered(_ name: Name) -> Finding {
    let message = "\(name.cited) comes from the implementation, and was not checked"
    return Finding(.modelOnly, message, at: name.position)
  }

  static func noAdapterToDiscover(_ name: Name, offers: [SubjectOffer]) -> Finding {
    let hint: String = NearestName.hint(name.text, offers.map(\.name))
    let message = """
      \(name.cited) comes from the implementation, and was not checked: no adapter serves it\(hint)
      """
    return Finding(.adapter, message)
  }

  // MARK: What was left out

  static func partial(_ shortfall: Shortfall, of name: Name, budget: Int) -> Finding {
    let message = """
      \(name.cited) was tested in part: \(cause(of: shortfall)); \
      the budget is \(Spelling.count(budget, "event")) (--budget)
      """
    return Finding(.partial, message, at: name.position)
  }

  private static func cause(of shortfall: Shortfall) -> String {
    switch shortfall {
    case .tour(let unsent):
      "the last \(Spelling.count(unsent, "event")) of the tour of all transitions were not sent"
    case .sweep(let swept, let all):
      """
      every event was sent in the nearest \(Spelling.grouped(swept)) of \
      \(Spelling.count(all, "configuration")), but not in the rest
      """
    case .adaptiveSweep(let left):
      "at least \(Spelling.count(left, "configuration")) did not get every event"
    case .completeSuite(let refusal):
      "the adapter shows no state, and there is \(refusal.message)"
    case .repetition(let left, let times):
      "\(Spelling.count(left, "transition")) on cycles could not be repeated \(times) times"
    case .hiddenVariables:
      "not every step was followed by a test of the variables that the adapter does not show"
    case .timersAndCalls:
      "waits and stale answers were tried in the nearest configurations, but not in all"
    case .pairs:
      "pairs of events were sent together in the nearest configurations, but not in all"
    case .ruleInputs(let tried):
      """
      \(Spelling.grouped(tried)) combinations of boundary values were tried, those nearest to \
      each rule first, but there are more
      """
    }
  }

  static func reason(_ reason: ReasonNotRun) -> String {
    switch reason {
    case .keptHanging: "not run, as the adapter kept hanging"
    case .discoveryStopped: "not run, as discovery did not finish"
    case .halted: "not checked, as an error stopped the check"
    case .interrupted: "not run, as the check was interrupted"
    case .notRecorded: "no run record has this scenario"
    }
  }

  static func outputsNotCompared(of name: Name) -> Finding {
    let message =
      "the spec gives \(name.cited) outputs, but the adapter shows none, so they were not compared"
    return Finding(.notCompared, message, at: name.position)
  }

  static func variableNotCompared(_ name: Name, perhaps meant: String?) -> Finding {
    let hint: String = meant.map { "; did you mean \(Spelling.cited($0))?" } ?? ""
    return Finding(.notCompared, "the adapter never showed \(name.cited)\(hint)", at: name.position)
  }

  static func statesOfRecordNotCompared(of name: Name) -> Finding {
    let message = """
      the state of \(name.cited) is a struct or a class that shows none of the spec's states or \
      variables, so they were not compared; have the adapter's 'state' return the property that \
      holds the state
      """
    return Finding(.notCompared, message, at: name.position)
  }

  static func notCompared(_ what: String, expectedBy scenario: Scenario, at line: SourcePosition)
    -> Finding
  {
    let cause = "the adapter does not show \(what), so this was checked only on the model"
    return Finding(.notCompared, inScenario(scenario, cause), at: line)
  }

  /// One warning for each name among the events.
  static func withheld(_ events: [Signal], from name: Name) -> [Finding] {
    var seen: Set<String> = []
    return events.filter { seen.insert($0.name).inserted }.map { event in
      let message = """
        \(name.cited) was tested in part: the adapter makes only its samples of \
        \(Spelling.cited(event.name)), so \(event) was not sent; \
        build it with .event(\(Spelling.quoted(event.name))) { … }
        """
      return Finding(.partial, message, at: name.position)
    }
  }

  static func edgesLeftOut(of name: Name) -> Finding {
    let message = """
      \(name.cited) was tested in part: the arguments at the edges of its guards were solved for \
      only in the nearest configurations of each state; narrow the ranges of its variables
      """
    return Finding(.partial, message, at: name.position)
  }

  static func notTaken(_ transition: Int, of machine: Machine) -> Finding {
    let message = """
      \(machine.name.cited) never chose '\(machine.spelling(ofTransition: transition))', \
      so neither it nor what only it leads to was checked
      """
    return Finding(.notTaken, message, at: machine.transitions[transition].position)
  }

  static func tooLittleCoverage(of subject: SubjectResult, minimum: Double) -> Finding {
    let totals: Coverage.Totals = subject.coverage.itemTotals
    let all: String = Spelling.count(totals.total, subject.kind == .machine ? "transition" : "rule")
    let percent: String = Int(exactly: minimum).map(String.init) ?? String(minimum)
    let message = """
      scenarios cover \(totals.byScenarios) of the \(all) of \(subject.name.cited) \
      (\(totals.percent)%), below the minimum of \(percent)%
      """

    let scenarios: [String] = subject.suggestions.inKeyOrder.prefix(mostScenariosSuggested)
      .flatMap { _, lines in [""] + lines.map { "  " + $0 } }
    let detail: [String] = scenarios.isEmpty ? [] : ["To cover more, add:"] + scenarios
    return Finding(.coverage, message, at: subject.name.position, detail: detail)
  }

  // MARK: Notes

  static let noteOnFilteredScenarios: String =
    "only some scenarios were run, and no generated tests"

  static func note(on basis: ModelBasis) -> String {
    switch basis {
    case .proved(.machine): "model proved: the search covered every configuration and argument"
    case .proved(.rules): "model proved: the search covered every input"
    case .provedWithin(let bounds, let machine):
      "model proved within its bounds: the search and the tests stop \(machine.clause(on: bounds))"
    case .sampled(let names): "model sampled: not every value of \(list(names)) was tried"
    case .stopped: "model sampled: the search stopped before it had seen every configuration"
    case .discovered(within: [], _): "model sampled: it was discovered from the implementation"
    case .discovered(let bounds, let machine):
      "model sampled: it was discovered from the implementation, up to \(machine.clause(on: bounds))"
    }
  }

  static func note(onUnseen names: [String]) -> String {
    "not compared, as the adapter does not show: " + list(names)
  }

  static func note(onLongWait wait: Milliseconds) -> String {
    "the code wakes so often that a long wait is \(Spelling.time(wait)), not \(Spelling.time(LongWait.usual))"
  }

  static func note(onWaitThroughTimers wait: Milliseconds) -> String {
    "where a timer repeats, a long wait is only \(Spelling.time(wait))"
  }

  static func note(onTestsLeft count: Int) -> String {
    "\(Spelling.count(count, "generated test")) not run, after so many failures"
  }

  static func note(on races: RaceTests.Summary) -> String {
    let tried = "\(Spelling.count(races.schedules, "schedule")) tried"
    let steps: String = Spelling.grouped(races.steps)
    guard races.exhausted < races.steps else {
      return "\(tried): every one, for all \(steps) steps and pairs"
    }
    return
      "\(tried): every one for \(Spelling.grouped(races.exhausted)) of \(steps) steps and pairs, and some for the rest"
  }

  static func note(on shard: CheckOptions.Shard) -> String {
    "this is shard \(shard.index) of \(shard.count)"
  }

  static func note(on suite: CompleteSuite) -> String {
    if let shortfall = suite.shortfall { return shortfall }

    let size: String = Spelling.count(suite.bound, "state")
    return "a complete suite was run: it finds every fault in an implementation of up to \(size)"
  }

  // MARK: Progress

  static func progress(of name: Name, configurationsFound count: Int) -> String {
    "\(name.text): \(Spelling.count(count, "configuration")) found"
  }

  static func progress(of name: Name, eventsSent count: Int) -> String {
    "\(name.text): \(Spelling.count(count, "event")) sent"
  }
}
