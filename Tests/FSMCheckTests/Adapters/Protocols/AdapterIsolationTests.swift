import FSMCheckTesting
import Testing

struct AdapterIsolationTests {
  /// A lamp whose closures trap unless they run on the main actor.
  @MainActor
  private func mainActorLamp() -> ReducerAdapter<DeskLamp, DeskLamp.Press> {
    DeskLamp.adapter { lamp, press in
      MainActor.preconditionIsolated()
      return lamp.after(press)
    }
    .namingStates { lamp in
      MainActor.preconditionIsolated()
      return lamp
    }
  }

  @Test func closuresRunOnTheActorWhereTheyWereWrittenWhoeverCalls() async throws {
    let adapter = await mainActorLamp()
    let leavingTheActor = adapter.settle { _ in await Task.detached {}.value }

    #expect(try await load(DeskLamp.spec()).check(adapter).codes == [])
    #expect(try await load(DeskLamp.spec()).check(leavingTheActor).codes == [])
    await assertPath(adapter, [.up, .down], reaches: .off)
  }

  @MainActor
  @Test func anAdapterMadeOnTheMainThreadBelongsToTheMainActor() {
    #expect(AdapterServer([DeskLamp.adapter(isolation: nil)]).isolation === MainActor.shared)
  }

  @Test func anAdapterMadeElsewhereBelongsToNoActor() {
    #expect(AdapterServer([DeskLamp.adapter()]).isolation == nil)
  }

  @Test func anEventIsSentWithoutWaitingOnlyFromTheAdaptersActor() async {
    let adapter = await mainActorLamp()
    let server = AdapterServer([adapter])
    let up = AdapterRequest.send(Signal("up"))
    _ = await server.reply(to: .start(subject: "Lamp"))

    #expect(server.replyNow(to: up, on: nil) == nil)

    let reply = await run(on: MainActor.shared) { server.replyNow(to: up, on: MainActor.shared) }
    #expect(
      reply == .machine(MachineReply(accepted: true, states: ["on"], data: ["level": .int(1)])))
  }

  @Test func evaluatingRulesDoesNotFreeTheCurrentMachineFromItsActor() async {
    let lamp = await MainActor.run { DeskLamp.adapter() }
    let server = AdapterServer([lamp, FunctionAdapter("Rules") { _ in nil }])
    _ = await server.reply(to: .start(subject: "Lamp"))
    _ = await server.reply(to: .evaluate(subject: "Rules", inputs: [:]))

    #expect(server.replyNow(to: .send(Signal("up")), on: nil) == nil)
  }
}
