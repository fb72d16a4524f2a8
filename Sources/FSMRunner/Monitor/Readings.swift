/// The ways to read one test so far.
///
/// Where the spec leaves a choice and the implementation does not show which way it went, several
/// series of steps fit what was seen. A transition counts as taken only once all agree on it.
struct Readings {
  /// A step that may come next, after one of the readings.
  struct Continuation {
    let step: Expectation
    fileprivate let earlier: Index?
  }

  /// A reading, as the place in `links` of its last step.
  fileprivate typealias Index = Int

  /// The steps of all readings. Each reading is a list that runs backwards through them.
  private var links: [Continuation] = []
  /// The readings that are followed on: one for each configuration.
  private var current: [Index] = []
  /// For a reading that is followed on, the others that reached its configuration by another way.
  private var rivals: [Index: [Index]] = [:]

  /// The configurations that the implementation may be in.
  var configurations: [ConfigurationID] { current.map { links[$0].step.target } }

  /// The steps of the first reading, from the start.
  var steps: [Expectation] { current.first.map(steps(of:)) ?? [] }

  /// The last step of the first reading.
  var lastStep: Expectation? { current.first.map { links[$0].step } }

  /// The last step, if every reading ends in its configuration.
  var certainLastStep: Expectation? { current.count == 1 ? links[current[0]].step : nil }

  /// What each step certainly went through.
  var coveredParts: [CoveredParts] {
    var parts: [CoveredParts] = steps.map(\.coveredParts)
    for other in allReadings where other != current.first {
      for (index, step) in zip(parts.indices, steps(of: other)) {
        parts[index].formIntersection(step.coveredParts)
      }
    }
    return parts
  }

  /// Forgets the test so far.
  mutating func clear() {
    links.removeAll(keepingCapacity: true)
    current.removeAll(keepingCapacity: true)
    if !rivals.isEmpty { rivals = [:] }
  }

  /// The steps that may follow each reading. Before the start, `next` is asked about `nil`.
  func continuations(_ next: (ConfigurationID?) -> [Expectation]) -> [Continuation] {
    guard !current.isEmpty else {
      return next(nil).map { Continuation(step: $0, earlier: nil) }
    }
    return current.flatMap { reading in
      next(links[reading].step.target).map { Continuation(step: $0, earlier: reading) }
    }
  }

  /// Goes on with these continuations, and drops the readings that have none.
  mutating func advance(by continuations: [Continuation]) {
    let added: Range<Index> = links.count..<links.count + continuations.count
    links += continuations
    follow(Array(added))
  }

  /// Adds a step after `certainLastStep`. This is `advance` for the usual case, with no allocation.
  mutating func append(_ step: Expectation) {
    links.append(Continuation(step: step, earlier: current[0]))
    current[0] = links.count - 1
  }

  /// Keeps the readings whose last step passes. If none does, it keeps them all and returns false.
  mutating func narrow(to isWanted: (Expectation) -> Bool) -> Bool {
    let all: [Index] = current.flatMap { [$0] + rivals[$0, default: []] }
    let kept: [Index] = all.filter { isWanted(links[$0].step) }
    guard !kept.isEmpty else { return false }

    for reading in current {
      rivals[reading] = nil
    }
    follow(kept)
    return true
  }

  /// Follows the first reading that ends in each configuration, so that their number stays bounded.
  private mutating func follow(_ readings: [Index]) {
    guard readings.count > 1 else {
      current = readings
      return
    }

    var first: [ConfigurationID: Index] = [:]
    current = []
    for reading in readings {
      let configuration: ConfigurationID = links[reading].step.target
      if let followed = first[configuration] {
        rivals[followed, default: []].append(reading)
      } else {
        first[configuration] = reading
        current.append(reading)
      }
    }
  }

  /// The readings that are followed on, and every rival that they had on the way.
  private var allReadings: [Index] {
    var found: [Index] = []
    var pending: [Index] = current
    var seen: Set<Index> = []
    while let reading = pending.popLast() {
      found.append(reading)
      for link in backwards(from: reading) {
        guard seen.insert(link).inserted else { break }
        pending += rivals[link, default: []]
      }
    }
    return found
  }

  private func backwards(from reading: Index) -> some Sequence<Index> {
    sequence(first: reading) { links[$0].earlier }
  }

  private func steps(of reading: Index) -> [Expectation] {
    backwards(from: reading).reversed().map { links[$0].step }
  }
}
