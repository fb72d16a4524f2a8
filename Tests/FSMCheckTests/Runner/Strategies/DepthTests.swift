import FSMModel
import FSMRunner
import Testing

/// Faults that show only late, rarely or on another process.
struct DepthTests {
  static let pairs = files(in: fixtures + "/Implementations", ending: ".fsm")

  /// The first line of each spec gives the length of the shortest path to its twin's fault.
  @Test(arguments: pairs)
  func rightCodePassesAndItsTwinFailsWithNoOption(spec: String) throws {
    let adapter = "python3 -B '\(spec.replacing(".fsm", with: ".py"))'"
    let right = try Workspace().run(spec, "--adapter", adapter)
    let faulty = try Workspace().run(spec, "--adapter", adapter + " --faulty")

    #expect(right.codes == [])
    #expect(faulty.codes == ["mismatch"])
    #expect(faulty.path?.count == CaseTests.claims(of: spec)["path"].flatMap { Int($0) })
  }

  /// A twin that is wrong once the events that it has taken are as `isWorn` says.
  func twin(of spec: String, wrongWhen isWorn: @escaping ([String]) -> Bool) throws -> StandIn {
    var taken: [String] = []
    return try StandIn(spec) { exchange in
      if exchange.isStart { taken = [] }
      guard exchange.machine.accepted == true else { return }
      taken += exchange.path.suffix(1)
      if isWorn(taken) { exchange.machine.states = ["broken"] }
    }
  }

  func repeating(_ options: inout CheckOptions) {
    options.walkEvents = 0
    options.repetitions = CheckOptions().repetitions
  }

  @Test func aLongFailureIsPrintedFolded() async throws {
    let door = try twin(of: Sample.door) { $0.count { $0 == "unlock" } == 20 }
    expect(
      try await run(Sample.door, on: door, repeating).errorText,
      is: """
        spec.fsm:7:3: error: Door went to 'broken' on 'unlock'; the spec says 'closed' [mismatch]

            closed
            (lock; unlock) × 19  -> closed
            lock                 -> locked
          ✗ unlock               -> broken    expected closed

          The spec has no state 'broken'.

          To keep this as a test, add:

            scenario "unlock from locked" for Door {
              lock; unlock; lock; unlock; lock; unlock; lock; unlock; lock; unlock; lock; unlock; lock
              unlock; lock; unlock; lock; unlock; lock; unlock; lock; unlock; lock; unlock; lock
              unlock; lock; unlock; lock; unlock; lock; unlock; lock; unlock; lock; unlock; lock
              unlock; lock; unlock -> closed
            }
        """)
  }

  @Test(arguments: [(128, ["mismatch"]), (200, [])])
  func aSelfLoopIsTakenInARow(times: Int, codes: [String]) async throws {
    let spec = "machine M { state a; a -> self on x, y }"
    let standIn = try twin(of: spec) { $0.count >= times && !$0.suffix(times).contains("y") }
    #expect(try await run(spec, on: standIn, repeating).codes == codes)
  }

  @Test func whatFollowsTheRepeatsIsChecked() async throws {
    let door = try twin(of: Sample.door) { $0.last == "push" && $0.count { $0 == "lock" } >= 100 }
    #expect(try await run(Sample.door, on: door, repeating).codes == ["mismatch"])
  }

  @Test func aTransitionIsAlsoRepeatedWhereTheVariablesDiffer() async throws {
    let spec = """
      machine M {
        initial idle; state idle, busy; var tries: 0...3 = 0
        idle -> busy on call do tries = 0
        busy -> self on retry if tries < 3 do tries += 1
        busy -> idle on fail
      }
      """
    let standIn = try twin(of: spec) { taken in
      taken.joined().ranges(of: "retryretryretryfail").count == 20
    }
    #expect(try await run(spec, on: standIn, repeating).codes == ["mismatch"])
  }

  @Test func aHiddenVariableIsGivenAwayByWhatComesLater() async throws {
    let spec = """
      machine M {
        initial a; state a, b, c; var armed: Bool = false
        a -> self on arm do armed = true
        a -> self on disarm do armed = false
        a -> b on near; b -> c on nearer
        c -> self on fire if armed
      }
      """
    let standIn = try StandIn(spec.replacing(" do armed = false", with: "")) {
      $0.machine.data = nil
    }
    let result = try await run(spec, on: standIn) { $0.walkEvents = 0 }
    #expect(
      result.findings.filter(\.isError).map(\.path?.spelled) == ["arm, disarm, near, nearer, fire"])
  }

  @Test func someWalksLeaveOutTheEventsThatUndo() async throws {
    let spec = "machine M { state a; a -> self on left, right, clear }"
    let standIn = try twin(of: spec) { taken in
      let since = taken.reversed().prefix { $0 != "clear" }
      return since.count { $0 == "left" } >= 20 && since.count { $0 == "right" } >= 20
    }
    #expect(try await run(spec, on: standIn) { $0.walkEvents = 5000 }.codes == ["mismatch"])
  }

  @Test(arguments: [
    Sample.door, "machine M { initial a; state a, b; a -> a or b on x; b -> a on x }",
    "rules R first { input n: Int; rule big if n > 9; rule small else }",
  ])
  func aBudgetThatIsGivenIsSpent(spec: String) throws {
    let workspace = try Workspace(["spec.fsm": spec])
    let adapter = "'\(product("fsmcheck"))' serve spec.fsm"
    let outcome = try workspace.run("spec.fsm", "--adapter", adapter, "--budget=15000")
    let sent = try #require(outcome.subjects.first?["eventsSent"]?.int)
    #expect((15_000...15_500).contains(sent))
  }

  @Test(arguments: [1, 4])
  func codeThatIsWrongInOneProcessIsNotDeterministic(process: Int) throws {
    let workspace = try Workspace.door([
      "state = None": """
      state = None
      print(file=open("lives", "a"), flush=True)
      if len(open("lives").read()) == \(process): ROWS["open", "pull"] = "locked"
      """
    ])
    #expect(try workspace.run("specs").codes == ["nondeterminism"])
  }
}
