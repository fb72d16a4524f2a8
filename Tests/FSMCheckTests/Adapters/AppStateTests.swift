import ExampleAdapters
import Examples
import FSMCheck
import FSMRunner
import Foundation
import Testing

/// Code whose state has structs, collections and payloads in it, from the adapter to the verdict.
struct AppStateTests {
  struct Broken: Error {}

  struct Cart {
    var items: [String] = []
    var owner: Owner? = Owner()
  }

  struct Owner { var name = "ann" }

  func cartAdapter() -> ReducerAdapter<Cart, String> {
    ReducerAdapter(
      "Cart", initial: Cart(), events: ["fill", "clear"],
      reduceInto: { cart, event in cart.items = event == "fill" ? ["fig", "pear"] : [] })
  }

  func check(_ spec: String, _ adapter: any FSMAdapter) async throws -> RunResult {
    await CheckRun.inProcess([adapter], try load(spec), options: .shallow)
  }

  func throwingOnEmptyResponse() -> ReducerAdapter<String, Inbox.Action> {
    let events: [Inbox.Action] = [.response(.success([1])), .response(.success([]))]
    return ReducerAdapter("M", initial: "a", events: events) { state, action in
      if case .response(.success([])) = action { throw Broken() }
      return state
    }
  }

  @Test(arguments: [
    "machine M { state a; a -> self on response }",
    #"machine M { state a; event response(_0: ["success"]); a -> self on response }"#,
    "machine M from implementation { require can reach a }",
  ])
  func samplesThatDifferOnlyInsideAreAllSent(spec: String) async throws {
    let result = try await check(spec, throwingOnEmptyResponse())
    #expect(result.codes == ["crash"])
    #expect(result.findings.first?.path?.spelled == #"response(_0: "success", _0._0: [])"#)
  }

  @Test func aScenarioCanSayWhichOfThemItMeans() async throws {
    let spec = """
      machine M { state a; event response(_0: ["success"]); a -> self on response }
      scenario "full" { response(_0: "success", _0._0: [1]) }
      scenario "empty" { response(_0: "success", _0._0: []) }
      """
    let scenarios = try await check(spec, throwingOnEmptyResponse()).subjects[0].evidence.scenarios
    #expect(scenarios.map(\.verdict) == [.passed, .failed])
  }

  @Test func aPartThatASampleLacksIsNilAndMayBeLeftOut() async throws {
    let spec = """
      machine Navigator {
        state Navigator
        event push(_0: ["product", "reviews", "checkout"], _0.id: [1]?)
        event back, openLink
        var path: [String] max 1 = []
        exclude push in * if !path.isEmpty; exclude back, openLink in *
        Navigator -> self on push if _0.id != nil do path = [_0]
        Navigator -> self on push else
      }
      scenario "s" { push(_0: "reviews"); push(_0: "product", _0.id: 1); expect path.count == 1 }
      """
    #expect(try await check(spec, navigatorAdapter()).errorText == "")
  }

  @Test func samplesThatDifferOnlyInWhatCannotBeReadAreAllSent() async throws {
    enum Event { case set(UInt64) }
    let events: [Event] = [.set(.max - 1), .set(.max)]
    let adapter = ReducerAdapter("M", initial: "a", events: events) { state, event in
      if case .set(.max) = event { throw Broken() }
      return state
    }
    #expect(try await check("machine M { state a; a -> self on set }", adapter).codes == ["crash"])
  }

  @Test func samplesThatDifferOnlyInAClosureAreAllSent() async throws {
    enum Event { case run(() throws -> Void) }
    let events: [Event] = [.run {}, .run { throw Broken() }]
    let adapter = ReducerAdapter("M", initial: "a", events: events) { state, event in
      if case .run(let work) = event { try work() }
      return state
    }
    let result = try await check("machine M { state a; a -> self on run }", adapter)
    #expect(result.findings.map(\.path?.spelled) == ["run(_sample: 2)"])
  }

  @Test(arguments: [
    ("always !items.isEmpty", ["requirement"]), ("always items.count <= 2", []),
    (#"always !items.contains("bomb")"#, []), (#"always items.first != "fig""#, ["requirement"]),
    (#"always !items.contains("paer")"#, ["type"]), (#"always owner.name == "ann""#, []),
  ])
  func anArrayInTheDataIsAList(requirement: String, codes: [String]) async throws {
    let spec = "machine Cart from implementation { require \(requirement) }"
    let chosen = cartAdapter().data { ["items": $0.items, "owner": $0.owner] }
    #expect(try await check(spec, chosen).codes == codes)
    #expect(try await check(spec, cartAdapter()).codes == codes)
  }

  @Test(arguments: [(##"#"["fig", "pear"]"#"##, []), (#""[]""#, ["mismatch"])])
  func aValueThatIsDeclaredAStringIsComparedAsText(text: String, codes: [String]) async throws {
    let spec = ##"""
      machine Cart {
        state Cart
        var items: String = "[]"
        var owner: String = #"Owner(name: "ann")"#
        Cart -> self on fill do items = \##(text)
        Cart -> self on clear do items = "[]"
      }
      """##
    let adapter = cartAdapter().data { ["items": $0.items, "owner": $0.owner] }
    #expect(try await check(spec, adapter).codes == codes)
  }

  @Test(arguments: [("fig", []), ("date", ["mismatch"])])
  func aWrittenSpecOfAStructIsCheckedByItsData(first: String, codes: [String]) async throws {
    let spec = """
      machine Cart {
        initial empty; state empty, full
        var items: [String] max 2 = []
        var owner.name: String = "ann"
        * -> full on fill do items = ["\(first)", "pear"]
        * -> empty on clear do items = []
      }
      """
    let result = try await check(spec, cartAdapter())
    #expect(result.codes == codes)
    #expect(result.transcript.contains("compared data"))
  }

  @Test(arguments: [
    ("succeed", []), ("succeed.close", []), (#"succeed(_0: "close")"#, []),
    ("succeed.keep", ["mismatch"]), ("fail", ["mismatch"]),
  ])
  func whatSendReturnsIsItsOutputs(output: String, codes: [String]) async throws {
    let spec = contents(projectRoot + "/specs/connection.fsm").replacing(
      "succeed.close", with: output)
    #expect(try await check(spec, connectionAdapter()).codes == codes)
  }

  @Test func aCallThatIsNotEnabledIsNeverMade() async throws {
    let spec = "machine Connection from implementation { final closed; require can reach waiting }"
    #expect(try await check(spec, connectionAdapter()).codes == [])
  }

  @Test func aCallThatTheSpecNeedsMustBeEnabled() async throws {
    let spec = "machine Cart { state Cart; Cart -> self on fill, clear }"
    let result = try await check(spec, cartAdapter().enabled { $1 == "fill" || !$0.items.isEmpty })
    #expect(result.findings.map(\.path?.spelled) == ["clear"])
  }

  // MARK: Relaunching

  struct Trial: Codable {
    var opens = 0
    var isExpired: Bool { opens >= 2 }
  }

  func trialAdapter() -> some MachineAdapter {
    ObjectAdapter(
      "Trial",
      events: ["open", "relaunch"],
      make: { Trial() },
      send: { trial, event in
        if event == "relaunch" {
          trial = try JSONDecoder().decode(Trial.self, from: JSONEncoder().encode(trial))
        } else if !trial.isExpired {
          trial.opens += 1
        }
      },
      state: { trial in trial.isExpired ? "expired" : "running" }
    )
  }

  @Test(arguments: [("self", []), ("running", ["mismatch"])])
  func aRelaunchIsOneMoreEvent(target: String, codes: [String]) async throws {
    let spec = """
      machine Trial {
        initial running; state running, expired; var opens: 0...1 = 0
        running -> self on open if opens == 0 do opens = 1
        running -> expired on open else
        * -> \(target) on relaunch
      }
      """
    #expect(try await check(spec, trialAdapter()).codes == codes)
  }
}
