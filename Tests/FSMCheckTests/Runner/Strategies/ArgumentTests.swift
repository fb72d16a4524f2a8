import FSMModel
import FSMRunner
import Testing

/// Code with edges of its own, of which its spec knows nothing.
struct ArgumentTests {
  func codes(_ spec: String, changing old: String, to new: String) async throws -> [String] {
    try await run(spec, on: StandIn(spec.replacing(old, with: new))) { $0.walkEvents = 1000 }.codes
  }

  @Test(arguments: [
    ("cents * 3 / 100", []), ("cents / 100 * 3", ["mismatch"]),
    ("(cents * 3 + 50) / 100", ["mismatch"]),
  ])
  func walksSendRandomArguments(fee: String, expected: [String]) async throws {
    let spec = """
      machine M {
        state a; event pay(cents: 1...1_000_000)
        a -> self on pay emit fee(cents: cents * 3 / 100)
      }
      """
    #expect(try await codes(spec, changing: "cents * 3 / 100", to: fee) == expected)
  }

  @Test func aFaultThatMostArgumentsShowDoesNotMultiplyTheWalks() async throws {
    let spec = "machine M { state a; event go(n: 0...1_000_000); a -> self on go emit got(n: n) }"
    let standIn = try StandIn(spec.replacing("got(n: n)", with: "got(n: n / 1000 * 1000)"))
    let result = try await run(spec, on: standIn) { $0.walkEvents = 3000 }
    #expect(result.codes == ["mismatch"])
    #expect(standIn.requests.count < 30_000)
  }

  @Test func someOfThemLieBesideRoundNumbers() async throws {
    let spec = "machine M { state a; event wait(ms: 0...3_600_000); a -> self on wait if ms >= 0 }"
    let faulty = "if ms % 1000 != 999"
    #expect(try await codes(spec, changing: "if ms >= 0", to: faulty) == ["mismatch"])
  }

  @Test func anEventWithFewArgumentsIsSentThemAll() async throws {
    let spec = """
      machine M {
        initial a; state a; final retry, done; event reply(status: 100...599)
        a -> retry on reply if status >= 500
        a -> done on reply else
      }
      """
    let standIn = try StandIn(spec.replacing(">= 500", with: ">= 500 && status != 537"))
    let result = try await run(spec, on: standIn) { $0.walkEvents = 0 }
    #expect(result.findings.map(\.path?.spelled) == ["reply(status: 537)"])
  }

  @Test func aRuleSetWithFewInputsIsSentThemAll() async throws {
    let spec = "rules R first { input year: 1...3000; rule a if year % 400 == 0; rule b else }"
    #expect(try await codes(spec, changing: "== 0", to: "== 0 || year == 1717") == ["mismatch"])
  }

  @Test(arguments: [
    ("{5}", "{5,6}"), (#"\d"#, #"\w"#), ("hasPrefix", "contains"), (#""99""#, #""9""#),
  ])
  func textIsChangedSoThatOtherTestsStillPass(old: String, new: String) async throws {
    let spec = ##"""
      rules R first {
        input zip: String
        rule bad if !zip.matches(#"\d{5}"#)
        rule remote if zip.hasPrefix("99")
        rule near else
      }
      """##
    #expect(try await codes(spec, changing: old, to: new).distinct == ["mismatch"])
  }

  @Test(arguments: [("(kg + 9) * 1.1", []), ("kg * 1.1 + 9.9001", ["mismatch"])])
  func anOutcomeMayBeRoundedAnotherWay(price: String, expected: [String]) async throws {
    let spec = "rules R all { input kg: 0.0...100.0; rule r then price(eur: kg * 1.1 + 9.9) }"
    #expect(try await codes(spec, changing: "kg * 1.1 + 9.9", to: price) == expected)
  }
}
