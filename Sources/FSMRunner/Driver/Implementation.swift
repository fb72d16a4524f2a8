import FSMModel

/// One subject of an adapter, with the driver that reaches it.
struct Implementation {
  let offer: SubjectOffer
  let driver: Driver

  func apply(_ stimulus: Stimulus) async throws(Finding) -> Observation {
    try await driver.apply(stimulus, to: offer.name)
  }

  /// See `Driver.run(_:on:while:)`.
  func run(
    _ tests: [Path], while goesOn: (Stimulus, Observation) -> Bool
  ) async throws(Finding) -> Driver.Stop? {
    try await driver.run(tests, on: offer.name, while: goesOn)
  }
}
