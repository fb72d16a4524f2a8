/// Finds which of an adapter's `events` the spec means.
struct EventSamples {
  /// Each of the adapter's events, as the spec writes it.
  let signals: [FSMSignal]
  private let indicesByName: [String: [Int]]

  init(_ signals: [FSMSignal]) {
    self.signals = signals
    indicesByName = Dictionary(grouping: signals.indices) { signals[$0].name }
  }

  /// The first sample of an event for which the spec gives no arguments.
  func index(ofBareName signal: FSMSignal) -> Int? {
    signal.arguments.isEmpty ? indicesByName[signal.name]?.first : nil
  }

  /// The first sample that has this name and whichever arguments the spec gives.
  func index(matching signal: FSMSignal) throws -> Int {
    if let index = index(ofBareName: signal) { return index }

    guard let candidates = indicesByName[signal.name] else {
      throw AdapterMisuse.unknownEvent(signal.name, known: Array(indicesByName.keys))
    }
    guard let index = candidates.first(where: { signal.names(signals[$0]) }) else {
      throw AdapterMisuse.noMatchingSample(signal, samples: candidates.map { signals[$0] })
    }
    return index
  }
}
