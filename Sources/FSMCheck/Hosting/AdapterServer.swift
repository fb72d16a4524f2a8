/// Answers the protocol's requests, wherever they come from.
package protocol RequestServer: AnyObject {
  /// The actor on which requests are answered most cheaply just now.
  var isolation: (any Actor)? { get }

  func reply(to request: AdapterRequest) async -> AdapterReply
  /// The reply, if it can be given without waiting by a caller that is on this actor.
  func replyNow(to request: AdapterRequest, on actor: (any Actor)?) -> AdapterReply?
  func finish() async
}

/// Answers requests from adapters. The host and the assertions both go through it.
package final class AdapterServer: RequestServer {
  private let adapters: [any FSMAdapter]
  private var sessions: [String: any MachineSessionProtocol] = [:]
  private var current: (any MachineSessionProtocol)?
  package private(set) var isolation: (any Actor)?

  package init(_ adapters: [any FSMAdapter]) {
    self.adapters = adapters
    isolation = (adapters.first as? any IsolatedAdapter)?.home.actor
  }

  package func reply(to request: AdapterRequest) async -> AdapterReply {
    do {
      switch request {
      case .hello: return .subjects(try await offers())
      case .send(let event):
        guard let current else { return .unusable("there is no instance; send \"start\" first") }
        return .machine(try await current.send(event))
      case .start(let subject):
        await finish()
        let session: any MachineSessionProtocol = try await session(for: subject)
        (current, isolation) = (session, session.isolation)
        return .machine(try await session.start())
      case .evaluate(let subject, let inputs):
        guard let rules = adapters.first(where: { $0.name == subject }) as? any RuleAdapter else {
          throw missing("rule set", subject)
        }
        isolation = (rules as? any IsolatedAdapter)?.home.actor
        let decision: FSMDecision = try await rules.evaluate(FSMArguments(inputs))
        return .rules(RuleReply(outcomes: decision.outcomes, grades: decision.grades))
      }
    } catch { return Self.reply(for: error) }
  }

  package func replyNow(to request: AdapterRequest, on actor: (any Actor)?) -> AdapterReply? {
    guard case .send(let event) = request, isolation == nil || isolation === actor else {
      return nil
    }
    do { return try current?.sendNow(event).map(AdapterReply.machine) } catch {
      return Self.reply(for: error)
    }
  }

  private static func reply(for error: any Error) -> AdapterReply {
    (error as? AdapterMisuse).map { .unusable($0.description) } ?? .error(String(describing: error))
  }

  package func finish() async {
    await current?.finish()
    current = nil
  }

  private func offers() async throws -> [SubjectOffer] {
    var offers: [SubjectOffer] = []
    for adapter in adapters {
      let events: [FSMSignal]? =
        adapter is any RuleAdapter ? nil : try await session(for: adapter.name).samples
      offers.append(
        SubjectOffer(name: adapter.name, kind: events == nil ? .rules : .machine, events: events))
    }
    return offers
  }

  private func session(for subject: String) async throws -> any MachineSessionProtocol {
    if let known = sessions[subject] { return known }
    guard let adapter = adapters.first(where: { $0.name == subject }) as? any MachineAdapter else {
      throw missing("machine", subject)
    }
    func open(_ adapter: some MachineAdapter) async -> any MachineSessionProtocol {
      await MachineSession(adapter)
    }
    let session: any MachineSessionProtocol = await open(adapter)
    sessions[subject] = session
    return session
  }

  private func missing(_ noun: String, _ subject: String) -> AdapterMisuse {
    AdapterMisuse(description: "there is no adapter for a \(noun) named \(Spelling.cited(subject))")
  }
}
