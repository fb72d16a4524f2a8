import FSMModel

extension Shrinker {
  /// Joins waits that follow each other, and makes each as short as it can be. The last then ends at
  /// the very millisecond at which the fault shows.
  mutating func shortenWaits() async throws(Finding) {
    guard best.path.contains(where: \.isWait) else { return }

    try await joinRunsOfWaits()

    var index = 1
    while index + 1 < best.length {
      let times: [Milliseconds] = best.path[index...index + 1].compactMap(\.event?.time)
      let joined: Path? =
        times.count == 2 && times[0] + times[1] <= Limits.longestTime
        ? path(waiting: times[0] + times[1], at: index...index + 1) : nil
      if try await !tryAny(of: [joined].compactMap(\.self)) { index += 1 }
    }

    if best.expected.stimulus.isWait { try await shortenWait(at: best.length - 1) }
    for index in best.path.indices.dropLast() where index < best.length && best.path[index].isWait {
      try await shortenWait(at: index)
    }
  }

  /// Tries each whole run as one wait, as it may be thousands long.
  private mutating func joinRunsOfWaits() async throws(Finding) {
    var index = 1
    while index < best.length {
      let times: [Milliseconds] = best.path[index...].prefix(while: \.isWait).compactMap(
        \.event?.time)
      let total: Milliseconds = times.reduce(0, +)
      let canJoin: Bool = times.count > 2 && total <= Limits.longestTime

      let isJoined: Bool =
        canJoin
        ? try await attempt(path(waiting: total, at: index...index + times.count - 1)) : false
      index += isJoined ? 1 : max(1, times.count)
    }
  }

  /// A binary search for the shortest wait that fails in the same way.
  private mutating func shortenWait(at index: Int) async throws(Finding) {
    var passes: Milliseconds = 0
    while hasBudget, index < best.length, let fails = best.path[index].event?.time,
      fails - passes > 1
    {
      // The least of all is tried first, as the length often plays no part.
      let time: Milliseconds = passes == 0 ? 1 : passes + (fails - passes) / 2
      if try await !attempt(path(waiting: time, at: index...index)) { passes = time }
    }
  }

  private func path(waiting time: Milliseconds, at places: ClosedRange<Int>) -> Path {
    var path: Path = best.path
    path.replaceSubrange(places, with: [oracle.sending(.wait(time))])
    return path
  }
}
