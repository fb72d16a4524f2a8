import FSMCheck
import FSMRunner
import Testing

/// What the tests of discovery on Swift code share.
protocol Discovering {}

extension Discovering {
  func check(_ body: String, _ adapter: any FSMAdapter) async throws -> RunResult {
    let spec = "machine \(adapter.name) from implementation { \(body) }"
    return await CheckRun.inProcess([adapter], try load(spec), options: .shallow)
  }

  func discovered(_ adapter: any FSMAdapter, _ body: String = "") async throws -> String {
    let result = try await check(body + "\nrequire always true", adapter)
    #expect(result.codes == [])

    // What is discovered is a spec that the code passes.
    let text = try #require(result.subjects[0].discovered)
    let again = await CheckRun.inProcess([adapter], try load(text), options: .shallow)
    #expect(again.errorText == "")
    return text
  }

  func counter(upTo top: Int, by step: Int = 1) -> some MachineAdapter {
    ReducerAdapter(
      "Counter", initial: Counter(), events: ["add"],
      reduceInto: { counter, _ in counter.count = counter.count == top ? 0 : counter.count + step })
  }
}

private struct Counter { var count = 0 }
