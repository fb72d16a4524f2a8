import FSMModel
import Testing

@testable import FSMRunner

struct JournalTests {
  /// What merging says of a journal that was left behind after these requests.
  func crash(of subject: String, after requests: [AdapterRequest], spec: String) async throws
    -> Finding
  {
    let workspace = try Workspace()
    let journal = try Journal(subject: subject, folder: workspace.path)
    requests.forEach(journal.willSend)

    let records = try withExtendedLifetime(journal) { try RecordSet(folder: workspace.path) }
    let result = await CheckRun(try load(spec), source: .records(records), options: .init()).run()
    return try #require(result.findings.first { $0.code == .crash })
  }

  @Test func itHoldsTheEventsSinceTheLastStart() async throws {
    let events = [Signal("push"), Signal("two words", arguments: ["n": .string("a\nb")])]
    let start = AdapterRequest.start(subject: "Door")
    let requests = [start, .send(Signal("lock")), start] + events.map(AdapterRequest.send)
    let finding = try await crash(of: "Door", after: requests, spec: Sample.door)

    #expect(finding.path == events)
    expect(
      finding.text.withoutWorkspace,
      is: """
        spec.fsm:1:9: error: Door crashed or hung on '"two words"(n: "a\\nb")': the test run stopped there [crash]

            start
            push
          ✗ "two words"(n: "a\\nb")
        """)
  }

  @Test func itHoldsTheLastInputs() async throws {
    let requests = [1, 2].map {
      AdapterRequest.evaluate(subject: "Fare", inputs: ["age": .int($0)])
    }
    let finding = try await crash(of: "Fare", after: requests, spec: Sample.fare)

    #expect(finding.inputs == ["age": .int(2)])
    #expect(finding.message == "Fare crashed or hung for (age: 2): the test run stopped there")
  }

  @Test func itIsRemovedWhenItsTestEnds() throws {
    let workspace = try Workspace()
    _ = try Journal(subject: "Door", folder: workspace.path)
    #expect(files(in: workspace.path, ending: ".journal") == [])
  }
}
