import FSMCheck
import Testing

struct AdapterServerTests {
  private enum Coin {
    case insert(cents: Int)
  }

  /// A conformance that leaves everything that it can to the defaults.
  private struct Purse: MachineAdapter {
    let name = "Purse"
    let events = [1, 2, 5, 10, 20].map(Coin.insert)

    func start() -> Int { 0 }

    func send(_ event: Coin, to total: inout Int) -> Bool? {
      if case .insert(let cents) = event { total += cents }
      return nil
    }

    func observe(_ total: Int) -> FSMSnapshot<Int> { FSMSnapshot(state: total, via: [0, total]) }
  }

  private let server = AdapterServer([DeskLamp.adapter(), FunctionAdapter("Rules") { _ in nil }])

  private func insert(_ cents: Int) -> Signal {
    Signal("insert", arguments: ["cents": .int(cents)])
  }

  @Test func helloListsEachSubjectWithItsSamples() async {
    let reply = await AdapterServer([Purse(), FunctionAdapter("Rules") { _ in nil }])
      .reply(to: .hello)

    #expect(
      reply
        == .subjects([
          SubjectOffer(
            name: "Purse", kind: .machine, events: [1, 2, 5, 10, 20].map(insert),
            limitedToSamples: ["insert"]),
          SubjectOffer(name: "Rules", kind: .rules),
        ]))
  }

  @Test func aRequestThatNoAdapterCanAnswerIsUnusable() async {
    let transcript = await server.transcript(of: [
      .send(Signal("up")),
      .start(subject: "Rules"),
      .evaluate(subject: "Lamp", inputs: [:]),
      .start(subject: "Lamp"),
      .send(Signal("dwon")),
    ])

    #expect(
      transcript == #"""
        {"error":"there is no instance; send \"start\" first","unusable":true}
        {"error":"there is no adapter for a machine named 'Rules'","unusable":true}
        {"error":"there is no adapter for a rule set named 'Lamp'","unusable":true}
        {"state":"off"}
        {"error":"the adapter has no event 'dwon'; did you mean 'down'?","unusable":true}
        """#)
  }

  @Test func anEventIsItsMatchingSampleOrWithNoArgumentsItsFirst() async {
    #expect(
      await Purse().transcript(sending: insert(5), Signal("insert"), insert(3)) == #"""
        {"state":"0","via":["0","0"]}
        {"state":"5","via":["0","5"]}
        {"state":"6","via":["0","6"]}
        {"error":"the adapter cannot make insert(cents: 3), as its samples are insert(cents: 1), \#
        insert(cents: 2), insert(cents: 5), insert(cents: 10); add it to 'events', \#
        or build it with .event(\"insert\") { … }","unusable":true}
        """#)
  }

  @Test func aFailedStartLeavesNoInstance() async {
    let adapter = ObjectAdapter(
      "Lamp", events: ["up"], make: { () -> Int in throw DeskLamp.Unplugged() },
      send: { _, _ in }, state: { $0 })

    #expect(
      await adapter.transcript(sendingNames: "up") == """
        {"error":"Unplugged()"}
        {"error":"the instance did not start","unusable":true}
        """)
  }

  @Test func eachInstanceIsTornDownOnceBeforeTheNextIsMade() async {
    actor Log {
      var entries: [String] = []
      func add(_ entry: String) { entries.append(entry) }
    }
    let log = Log()
    let adapter = ObjectAdapter(
      "Lamp", events: ["up"], make: { await log.add("make") }, send: { _, _ in }, state: { _ in 0 }
    )
    .settle { _ in await log.add("settle") }
    .tearDown { _ in await log.add("tear down") }
    let server = AdapterServer([adapter])

    _ = await server.transcript(of: [
      .start(subject: "Lamp"), .send(Signal("up")), .start(subject: "Lamp"),
    ])
    await server.finish()
    await server.finish()

    #expect(
      await log.entries == ["make", "settle", "settle", "tear down", "make", "settle", "tear down"])
  }
}
