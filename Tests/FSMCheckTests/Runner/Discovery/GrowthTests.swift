import ExampleAdapters
import Examples
import FSMCheck
import FSMRunner
import Testing

/// Discovery of data that has no end.
struct GrowthTests: Discovering {
  @Test func theShortestFailureOfAnEndlessStackIsReportedAtOnce() async throws {
    let adapter = navigatorAdapter { navigator, intent in
      guard case .openLink(let id) = intent else { return navigator.handle(intent) }
      navigator.path.append(.product(id: id))
    }
    let result = try await check(#"require always !path.dropLast().contains("checkout")"#, adapter)

    #expect(result.subjects[0].evidence.eventsSent < 5000)
    expect(
      result.errorText,
      is: """
        spec.fsm:1:41: error: Navigator breaks 'always !path.dropLast().contains("checkout")': it is false in 'product (path: ["product", "checkout", "product"], path.id: [1, nil, 1])' [requirement]

            idle (path: [], path.id: [])
            push(_0: "product", _0.id: 1)  -> product (path: ["product"], path.id: [1])
            push(_0: "checkout")           -> checkout (path: ["product", "checkout"], path.id: [1, nil])
          ✗ openLink(id: 1)                -> product (path: ["product", "checkout", "product"], path.id: [1, nil, 1])

          To keep this as a test, add:

            scenario "always !path.dropLast().contains(\\"checkout\\")" for Navigator {
              push(_0: "product", _0.id: 1) -> product; push(_0: "checkout") -> checkout
              openLink(id: 1); expect !path.dropLast().contains("checkout")
            }
        """)
  }

  @Test(arguments: [(1, "count >= 3"), (-2, "count <= -3")])
  func dataThatNeverStopsGrowingGetsTheLineThatBoundsIt(step: Int, bound: String) async throws {
    let adapter = counter(upTo: .max, by: step)
    let line = "exclude add in * if \(bound)"
    let result = try await check("require can reach (count == 0)", adapter)

    #expect(result.codes == ["limit"])
    #expect(
      result.headlines.contains("'count' never stops growing; bound it with the line '\(line)'"))
    #expect(try await check("\(line); require can reach (count == 0)", adapter).codes == [])
  }

  @Test func soDoesAList() async throws {
    let result = try await check("require can reach (path.isEmpty)", navigatorAdapter())
    #expect(result.headlines.hasSuffix("'exclude push in * if path.count >= 3' [limit]"))
  }

  @Test func theLineNamesEveryEventThatAdds() async throws {
    let adapter = ReducerAdapter(
      "Stack", initial: [String](), events: ["a", "b", "home"],
      reduceInto: { path, event in path = event == "home" ? ["a"] : path + [event] })
    let result = try await check("require always true", adapter)
    #expect(result.headlines.hasSuffix("'exclude a, b in * if state.count >= 3' [limit]"))
  }

  @Test func dataThatIsOnlyLargeIsMappedWhole() async throws {
    let result = try await check("require can reach (count == 300)", counter(upTo: 300))
    #expect(result.codes == [])
  }

  @Test func aCountInADictionaryGrowsToo() async throws {
    struct Basket { var amounts: [String: Int] = [:] }
    let adapter = ReducerAdapter(
      "Basket", initial: Basket(), events: ["fig"],
      reduceInto: { basket, fruit in basket.amounts[fruit, default: 0] += 1 })

    let line = "exclude fig in * if amounts.values.contains(3)"
    #expect(try await check("require always true", adapter).headlines.contains("'\(line)'"))
    #expect(try await check("\(line); require always true", adapter).codes == [])
  }

  @Test func anInvariantThatBreaksWhileGrowthIsProbedIsAFailure() async throws {
    let result = try await check("require always count < 1200", counter(upTo: .max))
    #expect(result.codes == ["requirement"])
    #expect(result.findings.first?.path?.count == 1200)
  }

  @Test func theSummaryNamesTheBound() async throws {
    let body = "exclude add in * if count >= 3; require always count < 9"
    let result = try await check(body, counter(upTo: .max))
    #expect(result.transcript.contains("up to where 'add' is excluded"))
  }
}
