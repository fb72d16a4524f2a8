import FSMModel

/// How an implementation's calls differ from those of its spec.
enum CallDifference: Equatable {
  case unexpected(Signal)
  case missing(Signal)
  case wrongCall(Signal, expected: Signal)
  /// It gave up a call that is still live.
  case cancelled(String)

  var name: String {
    switch self {
    case .unexpected(let call), .missing(let call), .wrongCall(let call, _): call.name
    case .cancelled(let name): name
    }
  }
}

/// The calls that one instance awaits. A spec knows them by name, and an adapter by id.
struct CallLedger {
  /// Whether any reply has listed pending calls.
  private(set) var hasBeenShownCalls: Bool = false

  private let machine: Machine
  private var pending: [PendingCall] = []
  private var lastID: Int = 0
  /// The id of the live call of each name.
  private var live: [String: Int] = [:]
  /// The calls that were made twice at once, so that either could be the live one.
  private var doubtful: Set<String> = []

  init(of machine: Machine) {
    self.machine = machine
  }

  /// Forgets the last instance.
  mutating func clear() {
    guard lastID > 0 else { return }
    pending = []
    lastID = 0
    live = [:]
    doubtful = []
  }

  // MARK: Answering

  /// The request for a stimulus. There is none for an answer that the code no longer waits for.
  func request(for stimulus: Stimulus, to subject: String) -> AdapterRequest? {
    guard !machine.calls.isEmpty, let signal = stimulus.event, signal.time == nil else {
      return stimulus.request(to: subject)
    }
    return request(for: signal)
  }

  /// Whether it is known which call each answer in a stimulus is for.
  func isSure(of stimulus: Stimulus) -> Bool {
    guard !doubtful.isEmpty, let signal = stimulus.event else { return true }
    let answers: [Answer] = ([signal] + signal.events).compactMap { machine.answers[$0.name] }
    return doubtful.isDisjoint(with: answers.map(\.call))
  }

  private func request(for signal: Signal) -> AdapterRequest? {
    if signal.isTogether { return .together(signal.events.compactMap(request(for:))) }
    guard let answer = machine.answers[signal.name] else { return .send(signal) }

    let liveID: Int? = live[answer.call]
    guard case .stale(let place) = signal.kind else {
      return liveID.map { .answer(call: $0, answer.result) }
    }
    let stale: [PendingCall] = pending.filter { $0.call.name == answer.call && $0.id != liveID }
    return stale.dropFirst(place - 1).first.map { .answer(call: $0.id, answer.result) }
  }

  // MARK: Comparing

  /// A call that a step made and left again may have been cancelled, so it need not be shown.
  func difference(between shown: [PendingCall]?, and expected: Step) -> CallDifference? {
    let made: [Signal] = new(among: shown).map(\.call)
    let unexpected: [Signal] = made.removing(describedBy: expected.calls)

    for name in liveNames(after: expected) {
      if let wanted = expected.calls.last(where: { $0.name == name }) {
        guard !made.contains(where: wanted.describes) else { continue }
        let instead: Signal? = unexpected.first { $0.name == name } ?? unexpected.first
        return instead.map { .wrongCall($0, expected: wanted) } ?? .missing(wanted)
      }

      let isAwaited: Bool = shown?.contains { $0.id == live[name] } == true
      if !isAwaited, !doubtful.contains(name), unexpected.isEmpty { return .cancelled(name) }
    }
    return unexpected.first.map(CallDifference.unexpected)
  }

  /// Notes that an adapter has shown these calls, whatever is made of them.
  mutating func note(_ shown: [PendingCall]?) {
    if shown != nil { hasBeenShownCalls = true }
  }

  /// Goes on after a step that the calls agreed with.
  mutating func advance(to shown: [PendingCall]?, by expected: Expectation) {
    guard !machine.calls.isEmpty else { return }
    let made: [PendingCall] = new(among: shown)

    for call in expected.step.calls {
      live[call.name] = made.last { call.describes($0.call) }?.id
      doubtful.remove(call.name)
      if expected.stimulus.isTogether, made.count(where: { $0.call.name == call.name }) > 1 {
        doubtful.insert(call.name)
      }
    }

    let names: [String] = liveNames(after: expected.step)
    if live.count > names.count { live = live.filter { names.contains($0.key) } }
    pending = shown ?? []
    lastID = made.map(\.id).max() ?? lastID
  }

  private func new(among shown: [PendingCall]?) -> [PendingCall] {
    shown?.filter { $0.id > lastID } ?? []
  }

  private func liveNames(after step: Step) -> [String] {
    step.configuration.liveCalls.map { machine.calls[$0].name }
  }
}
