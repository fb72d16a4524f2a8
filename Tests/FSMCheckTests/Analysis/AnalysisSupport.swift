import FSMAnalysis
import FSMModel

extension [Finding] {
  /// All that these findings say, for a test to hold whole.
  var analysisText: String {
    flatMap { finding in
      let place = finding.position?.description ?? "nowhere"
      return ["\(place): \(finding.message) [\(finding.code.rawValue)]"] + finding.detail
    }
    .joined(separator: "\n")
  }
}

extension StateGraph {
  /// Tests given as input numbers, written one a line. Each begins with `>`, for the fresh start.
  func spelledTests(_ tests: [[Int]]) -> String {
    tests
      .map { test in ([">"] + test.map { inputs[$0].description }).joined(separator: " ") }
      .joined(separator: "\n")
  }
}

/// A machine's configurations and steps, found by the definition of a step and nothing else.
struct NaiveStateGraph {
  /// The most events in the paths that `shortestPath` tries.
  static let longestPath = 6

  let starts: [Step]
  private(set) var steps: [Configuration: [Step]] = [:]
  private(set) var depths: [Configuration: Int] = [:]

  init(_ machine: Machine) {
    starts = machine.starts()
    let inputs = Alphabet(machine).inputs

    var arriving = starts
    var depth = 0
    while !arriving.isEmpty {
      let reached = arriving.filter { $0.fault == nil }.map(\.configuration)
      arriving = []
      for configuration in reached where depths[configuration] == nil {
        let tried = inputs.flatMap { machine.steps(from: configuration, on: $0) }
        let taken = tried.filter { $0.isHandled || $0.fault != nil }
        depths[configuration] = depth
        steps[configuration] = taken
        arriving += taken
      }
      depth += 1
    }
  }

  var allSteps: [Step] { starts + steps.values.joined() }

  /// Whether a wanted step lies somewhere ahead of a configuration.
  func reaches(_ origin: Configuration, _ isWanted: (Step) -> Bool) -> Bool {
    var stack = [origin]
    var seen: Set = [origin]
    while let next = stack.popLast() {
      if steps[next]!.contains(where: isWanted) { return true }
      stack += steps[next]!.map(\.configuration).filter { seen.insert($0).inserted }
    }
    return false
  }

  /// The fewest events in a wanted path, trying every short one.
  func shortestPath(where isWanted: ([Step]) -> Bool) -> Int? {
    var paths = starts.map { [$0] }
    for length in 0...Self.longestPath {
      if paths.contains(where: isWanted) { return length }
      if length < Self.longestPath {
        paths = paths.flatMap { path in
          steps[path[length].configuration]!.map { path + [$0] }
        }
      }
    }
    return nil
  }
}

extension StateGraph {
  /// The values of a parameter in the events that were solved for the initial configuration.
  func solvedValues(of parameter: String) -> [Value] {
    solvedEvents(in: self[0]).compactMap { $0.arguments[parameter] }
  }
}
