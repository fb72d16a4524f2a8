/// Rules that turn inputs into outcomes.
package struct RuleSet: Sendable {
  /// Where its rules are written.
  package enum Origin: Hashable, Sendable {
    case spec
    /// The path after `from`, until the loader has read it.
    case file(Name)
    /// The rows of the decision table at this place.
    case table(SourcePosition)
  }

  /// Grades closer than this are equal.
  package static let tolerance: Double = 1e-6
  /// The label of a table's only output.
  package static let loneOutput: String = "value"

  package var name: Name
  package var policy: Policy
  package var origin: Origin = .spec
  /// Once it is linked, the inputs of its feeders are among these.
  package var inputs: [TypedName] = []
  package var feeds: [Feed] = []
  /// The types of its outcomes' arguments. A choice lists its values from the highest priority
  /// down.
  package var outputs: [TypedName] = []
  /// What a table calls its only output, whose label is always `value`.
  package var headingOfLoneOutput: String?
  package var rules: [DecisionRule] = [] {
    didSet { index = nil }
  }
  package var requirements: [RuleRequirement] = []

  /// Once it is linked, the indices of the rules in the order in which they are tried.
  package internal(set) var trialOrder: [Int] = []
  /// Once it is linked, all the rule sets that feed it, each after those that feed that one.
  package internal(set) var feeders: [RuleSet] = []
  /// Once it is linked, if it has many rules and is no chain.
  package internal(set) var index: RuleIndex?

  package init(name: Name, policy: Policy) {
    self.name = name
    self.policy = policy
  }

  package var isTable: Bool {
    guard case .table = origin else { return false }
    return true
  }

  /// The names that can be among the outcomes, in the order of their first mention.
  package var outcomeNames: [String] {
    guard policy == .chain else { return rules.flatMap(\.outcomes).map(\.name.text).distinct }
    return rules.flatMap(\.changes).map(\.fact.text).distinct
  }

  /// The facts that `grade()` may ask about, or `nil` if this is not a chain.
  var facts: [String]? { policy == .chain ? outcomeNames : nil }

  /// The same under another name. A table's outcomes are named after it, so they change too.
  package func renamed(to newName: Name) -> RuleSet {
    var renamed: RuleSet = self
    renamed.name = newName

    for (rule, outcomes) in rules.map(\.outcomes).enumerated() {
      for index in outcomes.indices where outcomes[index].name.text == name.text {
        renamed.rules[rule].outcomes[index].name.text = newName.text
      }
    }
    return renamed
  }

  package func evaluate(_ inputs: [String: Value]) throws(Finding) -> RuleResult {
    var evaluation = RuleEvaluation(inputs: inputs)
    return try evaluation.result(of: self)
  }

  /// The result, if there is one, with each expression that was worked out on the way to it.
  package func trace(_ inputs: [String: Value]) -> (result: RuleResult?, work: [RuleWork]) {
    var evaluation = RuleEvaluation(inputs: inputs, keepsWork: true)
    let result: RuleResult? = try? evaluation.result(of: self)
    return (result, evaluation.work ?? [])
  }

  /// The same for its feeders alone, whose result is the value of each feed.
  package func traceFeeds(_ inputs: [String: Value]) -> (fed: [String: Value]?, work: [RuleWork]) {
    var evaluation = RuleEvaluation(inputs: inputs, keepsWork: true)
    let fed: [String: Value]? = try? evaluation.feeds(of: self)
    return (fed, evaluation.work ?? [])
  }
}
