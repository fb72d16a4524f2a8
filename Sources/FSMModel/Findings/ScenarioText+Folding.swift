extension ScenarioText {
  /// Rows whose events are one series again and again.
  private struct Run {
    let period: Int
    let times: Int

    var length: Int { period * times }
  }

  /// Fewer rows than this are easier to read as they are.
  private static let shortestFolded: Int = 8
  private static let fewestTimesFolded: Int = 3
  private static let longestPeriod: Int = 12

  /// The rows with each long run of the same events as one row, such as `(lock; unlock) × 19`, that
  /// has the run's last result. The last row, which is the one that went wrong, stays by itself.
  static func folded(_ rows: [Row]) -> [Row] {
    let events: [String] = rows.dropLast().map(\.event)

    var result: [Row] = []
    var start = 0
    while start < rows.count {
      guard let run = longestRun(in: events.dropFirst(start)) else {
        result.append(rows[start])
        start += 1
        continue
      }

      let series: String = events[start..<start + run.period].joined(separator: "; ")
      let repeated: String = run.period == 1 ? series : "(\(series))"
      start += run.length
      result.append(Row("\(repeated) × \(run.times)", rows[start - 1].result))
    }
    return result
  }

  /// The run that begins these events and covers the most of them, if one is worth folding.
  private static func longestRun(in events: ArraySlice<String>) -> Run? {
    let runs: [Run] = (1...longestPeriod).map { period in
      let repeats: Int = zip(events, events.dropFirst(period)).prefix { $0 == $1 }.count
      return Run(period: period, times: 1 + repeats / period)
    }

    // Of runs that differ by less than a period, the shortest series is the plainest.
    let worthwhile: [Run] = runs.filter {
      $0.times >= fewestTimesFolded && $0.length >= shortestFolded
    }
    return worthwhile.reduce(nil) { best, run in
      guard let best, run.length < best.length + run.period else { return run }
      return best
    }
  }
}
