/// Answers requests from adapters. The host and the assertions both go through it.
package final class AdapterServer: RequestServer {
  package private(set) var isolation: (any Actor)?

  private let adapters: [any FSMAdapter]
  private var sessionsBySubject: [String: any AnyMachineSession] = [:]
  /// The session of the machine that was started last.
  private var current: (any AnyMachineSession)?

  package init(_ adapters: [any FSMAdapter]) {
    self.adapters = adapters
    isolation = adapters.first?.isolatingActor
  }

  package func reply(to request: AdapterRequest) async -> AdapterReply {
    do {
      switch request {
      case .hello:
        return .subjects(try await offers())
      case .start(let subject):
        return .machine(try await start(subject).withinLimits())
      case .send(let event):
        guard let current else { throw AdapterMisuse.neverStarted }
        return .machine(try await current.send(event).withinLimits())
      case .scheduled(.start(let subject), let schedule):
        return .machine(try await start(subject, following: schedule).withinLimits())
      case .scheduled(let request, let schedule):
        return try await simulate(request, following: schedule)
      case .wait, .answer, .together:
        return try await simulate(request, following: nil)
      case .evaluate(let subject, let inputs):
        return .rules(try await evaluate(subject, on: inputs))
      }
    } catch {
      return AdapterReply(thrown: error)
    }
  }

  package func replyNow(to request: AdapterRequest, on actor: (any Actor)?) -> AdapterReply? {
    guard case .send(let event) = request else { return nil }

    do {
      return try current?.sendNow(event, on: actor).map { .machine(try $0.withinLimits()) }
    } catch {
      return AdapterReply(thrown: error)
    }
  }

  package func finish() async {
    await current?.finish()
    current = nil
  }

  private func offers() async throws -> [SubjectOffer] {
    var offers: [SubjectOffer] = []
    for adapter in adapters {
      if adapter is any RuleAdapter {
        offers.append(SubjectOffer(name: adapter.name, kind: .rules))
      } else {
        let offer: SubjectOffer = try await session(for: adapter.name).offer()
        try offer.events?.requireWithinLimits()
        offers.append(offer)
      }
    }
    return offers
  }

  private func simulate(_ request: AdapterRequest, following schedule: Schedule?) async throws
    -> AdapterReply
  {
    guard let current else { throw AdapterMisuse.neverStarted }
    return .machine(try await current.simulate(request, following: schedule).withinLimits())
  }

  private func start(_ subject: String, following schedule: Schedule? = nil) async throws
    -> MachineReply
  {
    await finish()

    let session: any AnyMachineSession = try await session(for: subject)
    current = session
    isolation = session.isolation
    return try await session.start(following: schedule)
  }

  private func evaluate(_ subject: String, on inputs: [String: Value]) async throws -> RuleReply {
    guard let adapter = adapter(named: subject) as? any RuleAdapter else {
      throw AdapterMisuse.noAdapter(.rules, subject: subject)
    }
    isolation = adapter.isolatingActor

    let decision: FSMDecision = try await adapter.evaluate(FSMArguments(holding: inputs))
    let outcomes: [Signal] = decision.outcomes.map(\.signal)
    try outcomes.requireWithinLimits()
    return RuleReply(outcomes: outcomes, grades: decision.grades)
  }

  /// A machine's session, which is made only once, as that names all its events.
  private func session(for subject: String) async throws -> any AnyMachineSession {
    if let session = sessionsBySubject[subject] { return session }

    guard let adapter = adapter(named: subject) as? any MachineAdapter else {
      throw AdapterMisuse.noAdapter(.machine, subject: subject)
    }
    let session: any AnyMachineSession = await adapter.makeSession()
    sessionsBySubject[subject] = session
    return session
  }

  private func adapter(named name: String) -> (any FSMAdapter)? {
    adapters.first { $0.name == name }
  }
}

extension MachineAdapter {
  fileprivate func makeSession() async -> any AnyMachineSession {
    await MachineSession(self)
  }
}

extension AdapterReply {
  /// Tells the adapter's own errors from those of the implementation.
  package init(thrown error: any Error) {
    if let misuse = error as? AdapterMisuse {
      self = .unusable(misuse.description)
    } else if let restlessness = error as? Restlessness {
      self = .restless(restlessness.description)
    } else {
      self = .error(String(describing: error))
    }
  }
}

extension MachineReply {
  package func withinLimits() throws -> MachineReply {
    guard hasValues else { return self }

    if let excess = fields?.excess { throw AdapterMisuse.tooLarge(excess) }
    try outputs?.requireWithinLimits()
    try pending?.map(\.call).requireWithinLimits()
    return self
  }
}

extension [Signal] {
  fileprivate func requireWithinLimits() throws {
    for signal in self {
      guard let excess = signal.fields.excess else { continue }
      throw AdapterMisuse.tooLarge("in \(Spelling.cited(signal.name)), \(excess)")
    }
  }
}
