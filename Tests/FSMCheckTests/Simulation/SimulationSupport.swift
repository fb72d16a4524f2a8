import FSMCheckSimulation
import FSMModel

/// Runs one program as the event of a simulated instance, and keeps what it emits.
struct Rehearsal {
  typealias Program = @MainActor (FSMWorld) async throws -> Void

  private let server: AdapterServer

  init(on route: ControlRoute = .exact, _ program: @escaping Program) async {
    let adapter = SimulatedAdapter(
      "Stage", events: ["go"], make: { $0 }, send: { world, _ in try await program(world) },
      state: { _ in "on" })
    server = AdapterServer([adapter.taking(route)])
    _ = await server.reply(to: .start(subject: "Stage"))
  }

  func reply(to request: AdapterRequest) async -> AdapterReply {
    await server.reply(to: request)
  }

  /// The outputs and pending calls, or what went wrong.
  func result(of request: AdapterRequest) async -> String {
    switch await reply(to: request) {
    case .machine(let shown):
      let calls = (shown.pending ?? []).map { "awaits \($0.id):\($0.call)" }
      return ((shown.outputs ?? []).map(\.name) + calls).joined(separator: " ")
    case .error(let text): return "threw: \(text)"
    case .restless(let text): return "restless: \(text)"
    case .unusable(let text): return "unusable: \(text)"
    case .subjects, .rules: return "nonsense"
    }
  }

  func go(following schedule: Schedule? = nil) async -> String {
    await result(of: schedule.map { .scheduled(.go, $0) } ?? .go)
  }

  func wait(_ time: Milliseconds) async -> String {
    await result(of: .wait(time))
  }

  func end() async {
    await server.finish()
  }
}

extension AdapterRequest {
  static let go = AdapterRequest.send(Signal("go"))
}

actor Cell {
  var value = 0

  func set(_ value: Int) {
    self.value = value
  }

  func run<Result: Sendable>(_ work: @Sendable (isolated Cell) async throws -> Result)
    async rethrows -> Result
  {
    try await work(self)
  }
}

let bothRoutes: [ControlRoute] = [.exact, .hooks]
