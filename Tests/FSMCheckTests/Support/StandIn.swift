import FSMModel
import FSMRunner

/// A connection to a stand-in implementation: models are played, and a test may change each reply.
final class StandIn: Connection {
  /// One request with its reply, which the test may change or replace by throwing.
  struct Exchange {
    let request: AdapterRequest
    var reply: AdapterReply
    /// The names of the events since the last start, this one included.
    let path: [String]
    /// How many times this path, or these inputs, have been sent. The first time is 1.
    let time: Int

    var isStart: Bool { if case .start = request { true } else { false } }

    var inputs: [String: Value] {
      if case .evaluate(_, let inputs) = request { inputs } else { [:] }
    }

    var machine: MachineReply {
      get { if case .machine(let shown) = reply { shown } else { MachineReply() } }
      set { if case .machine = reply { reply = .machine(newValue) } }
    }
  }

  typealias Change = (inout Exchange) throws -> Void

  /// The requests that were carried out.
  private(set) var requests: [AdapterRequest] = []
  private let server: ModelServer
  private let change: Change
  private var queue: ArraySlice<AdapterRequest> = []
  private var history: [AdapterRequest] = []
  private var times: [[AdapterRequest]: Int] = [:]

  init(_ models: String, showsState: Bool = true, change: @escaping Change = { _ in }) throws {
    let specs = try load(models)
    server = ModelServer(
      specs.subjects.compactMap(\.model), scenarios: specs.scenariosBySubject,
      showsState: showsState)
    self.change = change
  }

  var log: [String] { [] }

  func enqueue(_ request: AdapterRequest) { queue.append(request) }

  func nextReply() throws(ConnectionFailure) -> AdapterReply {
    let request = queue.removeFirst()
    requests.append(request)
    if case .send = request {
      history.append(request)
    } else {
      history = [request]
    }
    times[history, default: 0] += 1

    var exchange = Exchange(
      request: request,
      reply: server.reply(to: request),
      path: history.compactMap { if case .send(let event) = $0 { event.name } else { nil } },
      time: times[history, default: 0])
    do {
      try change(&exchange)
    } catch {
      queue = []
      throw error as? ConnectionFailure ?? .unusable(Finding(error))
    }
    return exchange.reply
  }

  func abandon() { queue = [] }

  func hangUp(by deadline: ContinuousClock.Instant) -> UncleanExit? {
    queue = []
    return nil
  }
}

extension ConnectionFailure {
  static func trap(at site: String) -> ConnectionFailure {
    .died("was stopped by SIGILL", log: ["starting up", "\(site): Fatal error: no way"])
  }

  static let hang = ConnectionFailure.timedOut(seconds: 10, log: [])
}

/// Checks a spec against a stand-in.
func run(
  _ spec: String, on standIn: StandIn, _ change: (inout CheckOptions) -> Void = { _ in }
) async throws -> RunResult {
  var options = CheckOptions.shallow
  change(&options)
  return await CheckRun(try load(spec), source: .live([standIn]), options: options).run()
}

/// Checks a spec against a twin of itself in which some text is replaced.
func run(
  _ spec: String, changing old: String, to new: String, showsState: Bool = true
) async throws -> RunResult {
  precondition(spec.contains(old), "the spec lacks \(old)")
  return try await run(spec, on: StandIn(spec.replacing(old, with: new), showsState: showsState))
}

/// Checks a spec against a twin of itself whose replies are changed.
func run(_ spec: String, changingReplies change: @escaping StandIn.Change) async throws -> RunResult
{
  try await run(spec, on: StandIn(spec, change: change))
}

/// Small specs that the runner's tests share.
enum Sample {
  static let door = """
    machine Door {
      initial closed
      state closed, open, locked
      closed -> open on push
      open -> closed on pull
      closed -> locked on lock
      locked -> closed on unlock
    }

    """

  /// Has a variable and outputs.
  static let till = """
    machine Till {
      initial idle
      state idle, selling
      var items: 0...2 = 0
      idle -> selling on scan do items = 1 emit beep
      selling -> self on scan if items < 2 do items += 1 emit beep
      selling -> idle on pay do items = 0 emit receipt
    }

    """

  static let fare = """
    rules Fare first {
      input age: 0...120
      input isMember: Bool
      rule child if age < 16 then half
      rule member if isMember then discount
      rule other else then full
    }

    """
}
