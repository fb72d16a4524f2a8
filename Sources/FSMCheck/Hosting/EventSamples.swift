/// Finds which of an adapter's `events` the spec means.
struct EventSamples {
  /// Each of the adapter's events, as the spec writes it.
  let signals: [Signal]
  private let indicesByName: [String: [Int]]
  private let firstIndexByName: [String: Int]

  init(_ signals: [Signal]) {
    self.signals = Self.toldApart(signals)
    indicesByName = Dictionary(grouping: signals.indices) { signals[$0].name }
    firstIndexByName = indicesByName.compactMapValues(\.first)
  }

  /// Samples that differ only in what a spec cannot see, such as a closure, are given numbers.
  private static func toldApart(_ signals: [Signal]) -> [Signal] {
    var times: [Signal: Int] = [:]
    return signals.map { signal in
      times[signal, default: 0] += 1
      guard let time = times[signal], time > 1 else { return signal }

      var numbered: Signal = signal
      numbered.arguments[Signal.sampleLabel] = .int(time)
      return numbered
    }
  }

  /// The first sample of an event for which the spec gives no arguments.
  func index(ofBareName signal: Signal) -> Int? {
    signal.arguments.isEmpty ? firstIndexByName[signal.name] : nil
  }

  /// The sample that is this event, or else the first that has the arguments that the spec gives.
  func index(matching signal: Signal) throws -> Int {
    if let index = index(ofBareName: signal) { return index }

    guard let candidates = indicesByName[signal.name] else {
      throw AdapterMisuse.unknownEvent(signal.name, known: Array(indicesByName.keys))
    }
    let same: Int? = candidates.first { signals[$0] == signal }
    guard let index = same ?? candidates.first(where: { signal.names(signals[$0]) }) else {
      throw AdapterMisuse.noMatchingSample(signal, samples: candidates.map { signals[$0] })
    }
    return index
  }
}
