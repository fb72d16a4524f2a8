import FSMCheckSimulation
import Testing

@MainActor private final class SearchModel {
  var phase = "idle"
  let lookUp: () async throws -> Void
  init(lookUp: @escaping () async throws -> Void) { self.lookUp = lookUp }

  func search() {
    phase = "loading"
    Task { phase = (try? await lookUp()) == nil ? "failed" : "loaded" }
  }
}

@MainActor private final class MendedSearchModel {
  var phase = "idle"
  let lookUp: () async throws -> Void
  var task: Task<Void, Never>?
  init(lookUp: @escaping () async throws -> Void) { self.lookUp = lookUp }

  func search() {
    phase = "loading"
    task?.cancel()
    task = Task {
      let found: Void? = try? await lookUp()
      if !Task.isCancelled { phase = found == nil ? "failed" : "loaded" }
    }
  }
}

/// The README's example.
struct LateAnswerTests {
  private let readme = contents(projectRoot + "/README.md")

  @Test func theReadmeShowsWhatIsPrinted() async throws {
    let search = SimulatedAdapter(
      "Search", events: ["search"],
      make: { world in SearchModel(lookUp: { try await world.call("lookUp") }) },
      send: { model, _ in model.search() },
      state: { model in model.phase })

    let printed = try await errors(of: search)
    let headAndTable = printed.split(separator: "\n\n").prefix(2).joined(separator: "\n\n")

    #expect(readme.contains("```text\n" + headAndTable + "\n```"), "\(printed)")
  }

  @Test func theReadmesMendPasses() async throws {
    let search = SimulatedAdapter(
      "Search", events: ["search"],
      make: { world in MendedSearchModel(lookUp: { try await world.call("lookUp") }) },
      send: { model, _ in model.search() },
      state: { model in model.phase })

    #expect(try await errors(of: search) == "")
  }

  private func errors(of adapter: some FSMAdapter) async throws -> String {
    let spec = try #require(readme.firstMatch(of: #/(?s)```fsm\n(machine Search .*?)```/#)).1
    return try await load(String(spec), as: "specs/search.fsm").check(adapter).errorText
  }
}
