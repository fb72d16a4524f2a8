import FSMModel

extension Shrinker {
  /// Joins waits that follow each other, and makes each as short as it can be. The last then ends at
  /// the very millisecond at which the fault shows.
  mutating func shortenWaits() async throws(Finding) {
    guard best.path.contains(where: \.isWait) else { return }

    var index = 1
    while index + 1 < best.length {
      let times: [Milliseconds] = best.path[index...index + 1].compactMap(\.event?.time)
      let joined: Path? =
        times.count == 2 ? path(waiting: times[0] + times[1], at: index...index + 1) : nil
      if try await !tryAny(of: [joined].compactMap(\.self)) { index += 1 }
    }

    if best.expected.stimulus.isWait { try await shortenWait(at: best.length - 1) }
    for index in best.path.indices.dropLast() where index < best.length && best.path[index].isWait {
      try await shortenWait(at: index)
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
