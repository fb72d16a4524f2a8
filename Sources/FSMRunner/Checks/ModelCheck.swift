import FSMModel

/// The checks of one subject against its model. Each returns its result, and changes nothing.
protocol ModelCheck {
  /// What the model shows by itself.
  var analysis: ModelAnalysis { get }

  /// Plays a scenario on the model alone. With no model there is nothing to play it on.
  func playOnModel(_ scenario: Scenario) async throws(Finding) -> ScenarioResult?

  /// Plays scenarios on an implementation, and then generated tests if they are wanted.
  func test(
    _ implementation: Implementation, scenarios: [Scenario], generates: Bool
  ) async -> TestResult

  /// Judges what an assertion with no spec asked and was told.
  func judge(_ assertion: AssertionRecord, named name: Name) -> Evidence

  /// The lines of a scenario that takes a transition or fires a rule, if there is one.
  func suggestedScenario(for item: Int) -> [String]?
}

struct ModelAnalysis {
  var findings: [Finding] = []
  var notes: [String] = []
  var configurations: Int?
}

/// What the testing of an implementation showed, as far as it got.
struct TestResult {
  var evidence: Evidence = .init()
  var notes: [String] = []
  /// Why it could not be finished, or why it proves nothing.
  var halt: Finding?
}

/// How much the analysis of a model is worth.
enum ModelBasis {
  case proved(SubjectKind)
  /// It was proved as far as its bounds let the search go.
  case provedWithin([Bound], of: Machine)
  /// Not every value of these parameters or inputs was tried.
  case sampled([String])
  /// A limit cut the search short.
  case stopped
  /// The model is what the implementation did with the events that its adapter lists.
  case discovered(within: [Bound], Machine)
}
