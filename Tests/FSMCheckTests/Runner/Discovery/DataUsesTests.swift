import FSMCheck
import FSMRunner
import Testing

/// How the data of a discovered machine is read, given what its spec asks of it.
struct DataUsesTests: Discovering {
  struct User { var name = "ann" }

  struct Profile {
    var user = User()
    var tags: [String] = []
    var scores: [Int] = []
    var isEditing = false
  }

  var adapter: some MachineAdapter {
    ReducerAdapter(
      "Profile", initial: Profile(), events: ["tag", "edit"],
      reduceInto: { profile, event in
        if event == "tag" { profile.tags = ["new"] } else { profile.isEditing.toggle() }
      }
    )
    .data { ["user": $0.user, "tags": $0.tags, "scores": $0.scores, "isEditing": $0.isEditing] }
  }

  @Test(arguments: [
    (##"always tags == "[]" || tags == #"["new"]"#"##, []),
    (#"always tags == "[]""#, ["requirement"]),
    (#"always tags.hasPrefix("[")"#, []),
    (#"always user.contains("ann")"#, []),
    (#"always !user.contains("ann")"#, ["requirement"]),
  ])
  func aValueThatIsUsedAsTextIsText(requirement: String, codes: [String]) async throws {
    #expect(try await check("require \(requirement)", adapter).codes == codes)
  }

  @Test func theNameOfATypeIsNotMeasured() async throws {
    let result = try await check("require always !user.isEmpty", adapter)
    #expect(result.codes == ["type"])
    #expect(result.headlines.contains("'user' has only its stored parts, which are 'user.name'"))
  }

  @Test func aListThatIsAlwaysEmptyMayHoldAnything() async throws {
    #expect(try await check("require always !scores.contains(3)", adapter).codes == [])
  }

  @Test func aScenarioThatExpectsATextNeverSeenFails() async throws {
    let spec = """
      machine Profile from implementation
      scenario "s" { tag; expect tags.contains("featured") }
      """
    let result = await CheckRun.inProcess([adapter], try load(spec), options: .shallow)
    #expect(result.codes == ["scenario"])
  }

  @Test func anExclusionCannotUseAStateThatIsNamedOnlyAfterwards() async throws {
    struct Switch { var isOn = false }
    let adapter = ReducerAdapter(
      "Switch", initial: Switch(), events: ["flip", "look"],
      reduceInto: { light, event in light.isOn = light.isOn != (event == "flip") })

    #expect(try await check("exclude look in isOn; require always true", adapter).codes == [])
    #expect(
      try await check("exclude look in idle; require always true", adapter).codes == ["unsupported"]
    )
  }

  @Test func aStateThatTheSpecNamesIsKeptAmongMany() async throws {
    struct Panel { var c = false, d = false, e = false, f = false }
    let flags: [String: WritableKeyPath<Panel, Bool>] = ["c": \.c, "d": \.d, "e": \.e, "f": \.f]
    let adapter = ReducerAdapter(
      "Panel", initial: Panel(), events: flags.keys.sorted(),
      reduceInto: { panel, name in panel[keyPath: flags[name] ?? \.c].toggle() })
    #expect(try await check("require can reach f", adapter).codes == [])
  }

  @Test func aListInAPayloadIsWrittenSoThatTheCodePasses() async throws {
    enum Event { case loaded([Int]) }
    struct Feed { var rows: [Int] = [] }
    let adapter = ReducerAdapter(
      "Feed", initial: Feed(), events: [Event.loaded([1, 2]), .loaded([])],
      reduceInto: { feed, event in
        if case .loaded(let rows) = event { feed.rows = rows }
      })
    #expect(try await discovered(adapter).contains("rows = _0"))
  }
}
