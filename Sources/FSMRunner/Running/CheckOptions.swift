import FSMAnalysis

/// What a check does, and how far it goes.
package struct CheckOptions {
  /// One of several runs that share the tests between them. The first has index 1.
  package struct Shard: Hashable {
    package let index: Int
    package let count: Int

    package init?(index: Int, count: Int) {
      guard index >= 1, index <= count else { return nil }
      (self.index, self.count) = (index, count)
    }
  }

  package var isModelOnly: Bool = false
  package var isStrict: Bool = false
  package var withoutAdapter: [String] = []
  /// Runs the subjects whose names have this in them, and of other subjects the scenarios whose names do.
  package var filter: String?
  /// Runs just this subject, as an assertion does, and perhaps just one of its scenarios.
  package var only: (subject: String, scenario: String?)?
  /// The subject that the spec gives that scenario to, which must be the one that is run.
  package var scenarioOwner: String?
  package var minimumCoverage: Double?
  package var seed: Int = 0
  package var extraStates: Int?
  package var shard: Shard?
  package var maxConfigurations: Int = StateGraph.defaultLimit
  /// The events that generated tests may send to one subject.
  package var budget: Int = 1_000_000
  /// How many of those go on random walks, if not the usual number.
  package var walkEvents: Int?
  package var progress: (String) -> Void = { _ in }

  package init() {}

  /// This shard's part of the work.
  func share<Item>(of items: [Item]) -> [Item] {
    guard let shard else { return items }
    return items.enumerated().filter { $0.offset % shard.count == shard.index - 1 }.map(\.element)
  }
}
