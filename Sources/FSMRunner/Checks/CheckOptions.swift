import FSMAnalysis

/// What a check does, and how far it goes.
package struct CheckOptions {
  /// One of several runs that share the tests between them. The first has index 1.
  package struct Shard: Hashable {
    package let index: Int
    package let count: Int

    package init?(index: Int, count: Int) {
      guard index >= 1, index <= count else { return nil }
      self.index = index
      self.count = count
    }
  }

  /// The one subject that an assertion checks.
  package enum Focus {
    case subject(String)
    /// Just one scenario. `owner` is the subject that the spec gives it to, if it names one.
    case scenario(String, owner: String?, subject: String)

    var subject: String {
      switch self {
      case .subject(let subject), .scenario(_, _, let subject): subject
      }
    }
  }

  package static let mostExtraStates: Int = 1000

  package var isModelOnly: Bool = false
  package var isStrict: Bool = false
  package var withoutAdapter: [String] = []
  /// Runs the subjects with this in their names, and of the others the scenarios that have it.
  package var filter: String?
  package var focus: Focus?
  package var minimumCoverage: Double?
  package var seed: Int = 0
  package var extraStates: Int?
  package var shard: Shard?
  package var maxConfigurations: Int = StateGraph.defaultLimit
  /// The events that generated tests may send to one subject.
  package var budget: Int = 1_000_000
  /// Whether random tests go on until the budget is spent, as they do when the user gives one.
  package var spendsWholeBudget: Bool = false
  /// How often each transition on a cycle is taken in one instance.
  package var repetitions: Int = 128
  /// On how many more processes the tour is played, to see whether each behaves the same.
  package var freshProcesses: Int = 5
  /// How many events go on random walks, if not the usual number.
  package var walkEvents: Int?
  package var progress: (String) -> Void = { _ in }

  package init() {}

  /// Whether this run does the work that cannot be shared.
  var isFirstShard: Bool { (shard?.index ?? 1) == 1 }

  /// This shard's part of the work.
  func share<Item>(of items: [Item]) -> [Item] {
    guard let shard else { return items }
    return stride(from: shard.index - 1, to: items.count, by: shard.count).map { items[$0] }
  }
}
