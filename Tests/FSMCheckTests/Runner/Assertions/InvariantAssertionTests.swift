import ExampleAdapters
import Examples
import FSMCheck
import FSMCheckTesting
import FSMRunner
import Observation
import Testing

struct InvariantAssertionTests {
  func failure<Adapter: MachineAdapter>(
    _ adapter: Adapter, depth: Int = 8, _ claim: @escaping (Adapter.State) -> Bool
  ) async -> String {
    await InvariantAssertion(adapter, depth: depth, claim: claim).run(recordsIn: nil).failure ?? ""
  }

  @Test func theSpinnerNeverHidesAnError() async {
    await assertAlways(inboxAdapter(), depth: 8) { inbox in
      !(inbox.isLoading && inbox.error != nil)
    }
  }

  @Test func aFalseClaimGetsAShortestPath() async {
    expect(
      await failure(inboxAdapter()) { $0.error == nil || $0.messages.isEmpty },
      is: """
        the claim about Inbox is false after 4 events

            State (error: nil, isLoading: false, messages: [])
            refresh                                   -> State (isLoading: true)
            response(_0: "success", _0._0: [7])       -> State (isLoading: false, messages: [7])
            refresh                                   -> State (isLoading: true)
          ✗ response(_0: "failure", _0._0: "offline")  -> State (error: "You are offline.", isLoading: false)
        """)
  }

  @Test func itFailsTheTest() async {
    await withKnownIssue {
      await assertAlways(inboxAdapter()) { $0.isLoading }
    } matching: { issue in
      issue.comments.first?.rawValue.hasPrefix("the claim about Inbox is false at the start")
        == true
    }
  }

  @Test(arguments: [(2, true), (3, false)])
  func noPathIsLongerThanTheDepth(depth: Int, holds: Bool) async {
    #expect(await failure(navigatorAdapter(), depth: depth) { $0.path.count < 3 }.isEmpty == holds)
  }

  @Test func whatTheStateDoesNotShowIsStillLookedFor() async {
    let adapter = ObjectAdapter(
      "Lock", events: ["wrong", "look"], make: { 0 },
      send: { tries, event in tries += event == "wrong" ? 1 : 0 }, state: { tries in tries < 3 })
    #expect(await failure(adapter) { $0 }.hasPrefix("the claim about Lock is false after 3 events"))
  }

  @Test func aClaimThatWasNotCheckedFails() async {
    let blind = ObjectAdapter(
      "M", events: ["go"], make: { 0 }, send: { _, _ in }, state: { _ in Int?.none })
    let still = ReducerAdapter("M", initial: 0, events: [String]()) { state, _ in state }
    #expect(await failure(blind) { _ in true }.hasSuffix("so the claim was never checked"))
    #expect(await failure(still) { _ in true }.hasSuffix("so only its start was checked"))
  }

  @MainActor @Observable final class Model {
    private(set) var taps = 0
    func tap() { taps = min(taps + 1, 2) }
  }

  @MainActor @Test func theClaimMayReadAModelOnTheMainActor() async {
    let adapter = ObjectAdapter(
      "Model", events: ["tap"], make: { Model() }, send: { model, _ in model.tap() }, state: { $0 })
    var seen: Set<Int> = []
    await assertAlways(adapter) { model in
      MainActor.assertIsolated()
      seen.insert(model.taps)
      return model.taps <= 2
    }
    #expect(seen == [0, 1, 2])
  }

  @Test func soDoesOneThatNoEventCouldTest() async {
    let adapter = inboxAdapter()
    let disabled = await failure(adapter.enabled { _, _ in false }) { _ in true }
    #expect(disabled == "Inbox accepts no event at its start, so only its start was checked")
    #expect(await failure(adapter, depth: -1) { _ in true }.hasPrefix("the depth is -1"))
  }

  @Test func statesAreToldApartByWhatTheDataLeavesOut() async {
    struct Safe { var digits = 0 }
    let code = [3, 1, 4, 1, 5, 9, 2, 6]
    let adapter = ReducerAdapter(
      "Safe", initial: Safe(), events: Array(0...9),
      reduceInto: { safe, digit in safe.digits = code[safe.digits] == digit ? safe.digits + 1 : 0 }
    )
    .data { _ in [:] }

    let message = await failure(adapter) { $0.digits < code.count }
    #expect(message.hasPrefix("the claim about Safe is false after 8 events"))
  }
}
