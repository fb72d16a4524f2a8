import ExampleAdapters
import Examples
import FSMAnalysis
import FSMCheck
import FSMRunner
import Testing

struct DataDiscoveryTests: Discovering {
  @Test func aStructIsAFewStatesThatMeanSomething() async throws {
    expect(
      try await discovered(inboxAdapter()),
      is: """
        machine Inbox {
          initial idle
          state idle, isLoading, error

          event response(_0: ["success", "failure"], _0._0: Any)
          var error: ["You are offline."]? = nil
          var isLoading: Bool = false
          var messages: [[7]] = []

          idle -> isLoading on refresh do isLoading = true emit fetch
          isLoading -> idle on response if _0._0 == [7] do isLoading = false, messages = _0._0 \
        emit scroll(to: 7)
          isLoading -> idle on response if _0._0 == [] do isLoading = false, messages = _0._0
          isLoading -> error on response if _0._0 == "offline" do error = "You are offline.", \
        isLoading = false
          error -> isLoading on refresh do error = nil, isLoading = true emit fetch
          error -> idle on dismissError do error = nil

          require always true
        }
        """)
  }

  @Test func aPayloadWhoseTypeDependsOnItsCaseIsAny() async throws {
    enum Feed {
      case idle
      case loading(Int)
      case loaded([Int])
      case failed(String)
    }
    let adapter = ReducerAdapter("Feed", initial: Feed.idle, events: ["go", "ok", "bad"]) {
      state, event in
      switch (state, event) {
      case (.loading(let tries), "go"): .loading(min(tries + 1, 5))
      case (_, "go"): .loading(1)
      case (.loading(let tries), "ok") where tries < 4: .loaded([7, 8])
      case (.loading, "bad"): .failed("offline")
      default: nil
      }
    }
    #expect(try await discovered(adapter).contains("var _0: Any? = nil"))

    let holds = "require always !in(loaded) || _0.count == 2"
    #expect(try await check(holds, adapter).codes == [])
    #expect(try await check("require always _0 != 5", adapter).codes == ["requirement"])
    #expect(
      try await check("require always !in(loading) || _0.isEmpty", adapter).headlines
        .contains("'_0' is 1 here, which has no 'isEmpty'"))
  }

  @Test func soAreTheElementsOfAList() async throws {
    enum Route {
      case item(Int)
      case search(String)
    }
    let routes: [Route] = [.item(1), .search("fig")]
    let adapter = ReducerAdapter(
      "Shop", initial: [Route](), events: routes, reduceInto: { path, route in path.append(route) })

    let text = try await discovered(adapter, "exclude item, search in * if state.count >= 2")
    #expect(text.contains("var state._0: [Any] = []"))
  }

  @Test func manyFlagsAreStillFewStates() async throws {
    struct Panel { var a = false, b = false, c = false, d = false, e = false }
    let flags: [String: WritableKeyPath<Panel, Bool>] = [
      "a": \.a, "b": \.b, "c": \.c, "d": \.d, "e": \.e,
    ]
    let adapter = ReducerAdapter(
      "Panel", initial: Panel(), events: flags.keys.sorted(),
      reduceInto: { panel, name in panel[keyPath: flags[name] ?? \.a].toggle() })

    let subject = try await check("require can reach (a && e)", adapter).subjects[0]
    #expect(subject.configurations == 32)
    #expect(subject.machine?.states.proper.count == 8)
  }

  @Test func anArrayOfRoutesIsAStack() async throws {
    let adapter = ReducerAdapter(
      "Stack", initial: [String](), events: ["a", "b", "back"],
      reduceInto: { path, event in path = event == "back" ? path.dropLast() : path + [event] })
    expect(
      try await discovered(adapter, "exclude a, b in * if state.count >= 3"),
      is: """
        machine Stack {
          initial empty
          state empty, a, b

          var state: [["a", "b"]] = []

          empty -> a on a do state = ["a"]
          empty -> b on b do state = ["b"]
          a -> self on a do state += ["a"]
          a -> b on b do state += ["b"]
          a -> empty on back if state == ["a"] do state = state.dropLast()
          a -> self on back if state == ["a", "a"] || state == ["a", "a", "a"] || state == ["b", \
        "a", "a"] do state = state.dropLast()
          a -> b on back if state == ["b", "a"] || state == ["a", "b", "a"] || state == ["b", \
        "b", "a"] do state = state.dropLast()
          b -> a on a do state += ["a"]
          b -> self on b do state += ["b"]
          b -> empty on back if state == ["b"] do state = state.dropLast()
          b -> a on back if state == ["a", "b"] || state == ["a", "a", "b"] || state == ["b", \
        "a", "b"] do state = state.dropLast()
          b -> self on back if state == ["b", "b"] || state == ["a", "b", "b"] || state == ["b", \
        "b", "b"] do state = state.dropLast()
          exclude a, b in * if state.count >= 3

          require always true
        }
        """)
  }

  @Test func regionsAreKeptApart() async throws {
    let adapter = ReducerAdapter("Call", initial: ["loud", "front"], events: ["mute", "flip"]) {
      states, event in
      if event == "mute" { return [states[0] == "loud" ? "muted" : "loud", states[1]] }
      return states[0] == "muted" ? nil : [states[0], states[1] == "front" ? "rear" : "front"]
    }
    expect(
      try await discovered(adapter),
      is: """
        machine Call {
          initial regions
          parallel regions {
            state region1 {
              state loud, muted
            }
            state region2 {
              state front, rear
            }
          }

          loud -> muted on mute
          muted -> loud on mute
          front -> rear on flip if in(loud)
          rear -> front on flip if in(loud)

          require always true
        }
        """)
    #expect(
      try await check("require always !(in(muted) && in(rear))", adapter).codes == ["requirement"])
  }

  @Test func aNumberIsWrittenAsWhatBecomesOfIt() async throws {
    let text = try await discovered(counter(upTo: 9))
    #expect(text.contains("on add if count <= 8 do count += 1"))
  }

  /// Random machines with regions, lists and numbers behave the same once they are discovered.
  @Test(arguments: 0..<20)
  func whatIsWrittenIsWhatWasSeen(seed: Int) async throws {
    var random = SeededRandom(seed: seed)
    let tests = [
      "true", "n < 2", "l.isEmpty", #"l.last == "p""#, "in(a)", "!in(d)", "l.count == 1",
    ]
    let actions = [
      "n = (n + 1) % 4", "n = 0", "l = l.dropLast()", "l = l.dropFirst()",
      #"l = l.dropFirst() + ["p"]"#,
      #"l = l.count < 2 ? l + ["q"] : []"#,
    ]
    var lines: [String] = []
    for (source, target) in [("a", "b"), ("b", "a"), ("c", "d"), ("d", "c")] {
      for event in ["x", "y", "z"] where random.below(3) > 0 {
        let test = random.pick(tests) ?? ""
        let action = random.pick(actions) ?? ""
        lines.append(
          "\(source) -> \(random.pick([target, "self"]) ?? "") on \(event) if \(test) do \(action)")
      }
    }
    let original = try machine(
      """
      machine M {
        parallel p { state left { state a, b }; state right { state c, d } }
        event x, y, z; var n: 0...3 = 0; var l: [["p", "q"]] max 3 = []
        \(lines.joined(separator: "\n"))
      }
      """)

    let result = try await load("machine M from implementation { require always true }")
      .check(against: [.machine(original)])
    let found = try #require(result.subjects[0].machine)
    #expect(!result.codes.contains("nondeterminism"))

    let events = (0..<300).map { _ in Signal(random.pick(["x", "y", "z"]) ?? "") }
    #expect(found.views(along: events) == original.views(along: events))
  }
}

extension Machine {
  fileprivate func views(along events: [Signal]) -> [String] {
    play(events).map { step in
      let names = step.configuration.leaves.map(states.name).sorted()
      return "\(names) \(Spelling.arguments(data(in: step.configuration))) \(step.isHandled)"
    }
  }
}
