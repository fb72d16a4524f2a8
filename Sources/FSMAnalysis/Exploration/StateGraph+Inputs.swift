import FSMModel

/// Beside its samples, each configuration may have inputs that were solved for it.
extension StateGraph {
  /// The most solved inputs that are added to the samples where one alphabet must serve everywhere.
  private static let mostAddedToSamples: Int = 64

  /// The parameters, as `event(parameter)`, of which some values may have been missed.
  package var sampled: [String] { solved?.sampled ?? [] }

  /// Whether it is the whole truth: every configuration was searched, with every argument.
  package var isProof: Bool { isComplete && inexact.isEmpty }

  /// Whether the inputs of tests lead everywhere that any argument, at any time, does.
  package var testsTryEveryWay: Bool { solved?.areTestInputsEnough != false && areTimersInStep }

  /// Whether tests have the arguments at the edges of the guards in every configuration.
  package var hasEveryEdgeOfGuards: Bool { solved?.hasEveryEdge ?? true }

  /// Whether the samples are all the inputs that there are.
  private var hasOnlySamples: Bool { inputs.count == firstSolved }

  private var firstSolved: Int { sampleCount + machine.timers.count }

  /// The events, other than samples, that tests are to send in a configuration.
  package func solvedEvents(in configuration: Configuration) -> [Signal] {
    solved?.testInputs(in: configuration) ?? []
  }

  /// The inputs that tests are to send in a configuration.
  func testInputs(in node: Int) -> [Int] {
    let expiries: [Int] = deadlines(of: node).timers.map { sampleCount + $0 }
    guard solved != nil else { return Array(0..<sampleCount) + expiries }
    let own: [Int] = solvedEvents(in: self[node]).compactMap { inputNumbers[$0] }
    return (Array(0..<sampleCount) + expiries + own).distinct
  }

  /// One alphabet for all configurations: the samples, the inputs that first take each transition,
  /// and what was solved for the nearest configurations.
  package var commonInputs: [Signal] {
    let firstPaths: [Int] = firstTaken.compactMap(\.self).flatMap { edge in
      shortestPath(endingWith: edge).compactMap(\.input)
    }
    let nearest: [Int] = (0..<min(count, Self.mostAddedToSamples)).flatMap(testInputs(in:))
    let added: [Int] = (firstPaths + nearest).filter { $0 >= firstSolved }.distinct
    return inputs.prefix(sampleCount) + added.prefix(Self.mostAddedToSamples).map { inputs[$0] }
  }

  /// The graph of `commonInputs`. A complete suite needs one in which all inputs go everywhere.
  package func withCommonInputs(limit: Int) -> StateGraph {
    hasOnlySamples ? self : StateGraph(exploring: machine, inputs: commonInputs, limit: limit)
  }

  mutating func number(of input: Signal) -> Int {
    if let known = inputNumbers[input] { return known }
    inputNumbers[input] = inputs.count
    inputs.append(input)
    return inputs.count - 1
  }
}
