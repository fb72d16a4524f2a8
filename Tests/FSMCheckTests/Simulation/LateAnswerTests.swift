import FSMCheckSimulation
import Testing

@MainActor private final class SearchModel {
  var phase = "idle"
  let lookUp: () async throws -> Void

  init(lookUp: @escaping () async throws -> Void) {
    self.lookUp = lookUp
  }

  func search() {
    phase = "loading"
    Task { phase = (try? await lookUp()) == nil ? "failed" : "loaded" }
  }
}

/// The README's example.
struct LateAnswerTests {
  @Test func theReadmeShowsWhatIsPrinted() async throws {
    let search = SimulatedAdapter(
      "Search", events: ["search"],
      make: { world in SearchModel(lookUp: { try await world.call("lookUp") }) },
      send: { model, _ in model.search() },
      state: { model in model.phase })

    let readme = contents(projectRoot + "/README.md")
    let spec = try #require(readme.firstMatch(of: #/(?s)```fsm\n(machine Search .*?)```/#)).1
    let printed = try await load(String(spec), as: "search.fsm").check(search).errorText
    let headAndTable = printed.split(separator: "\n\n").prefix(2).joined(separator: "\n\n")

    #expect(readme.contains("```text\n" + headAndTable + "\n```"), "\(printed)")
  }
}
