import FSMModel
import Testing

@testable import FSMRunner

struct DriverTests {
  /// Tests of the door, each written as its events.
  static func tests(_ paths: String...) -> [Path] {
    var catalog = EventCatalog()
    return paths.map { path in
      [.start] + path.split(separator: " ").map { catalog.sending(Signal(String($0))) }
    }
  }

  @Test(arguments: 1...3)
  func observationsComeInTheOrderOfTheTests(connections: Int) async throws {
    let driver = Driver(try (0..<connections).map { _ in try StandIn(Sample.door) })
    var states: [String] = []
    let stop = try await driver.run(Self.tests("push", "lock unlock", "", "lock"), on: "Door") {
      states += $1.machineReply?.states ?? []
      return true
    }

    #expect(stop == nil)
    #expect(
      states == ["closed", "open", "closed", "locked", "closed", "closed", "closed", "locked"])
    #expect(driver.eventsSent == 4)
  }

  @Test func whatWasSentAheadOfAStopIsDropped() async throws {
    let driver = Driver([try StandIn(Sample.door), try StandIn(Sample.door)])
    let stop = try await driver.run(Self.tests("push", "lock unlock", "push"), on: "Door") {
      $1.machineReply?.states != ["locked"]
    }

    #expect(stop?.test == 1)
    #expect(stop?.isInDoubt == false)
    #expect(try await driver.apply(.start, to: "Door").machineReply?.accepted == nil)
    #expect(driver.eventsSent == 2)
  }

  @Test(arguments: [("lock unlock", true), ("lock", false)])
  func aDeathIsInDoubtIfMoreHadBeenSent(path: String, isInDoubt: Bool) async throws {
    let standIn = try StandIn(Sample.door) { exchange in
      if exchange.path == ["lock"] { throw ConnectionFailure.trap(at: "Door.swift:1") }
    }
    let stop = try await Driver([standIn]).run(Self.tests(path), on: "Door") { _, _ in true }
    #expect(stop?.isInDoubt == isInDoubt)
  }

  @Test func aCancelledTaskSendsNothingMore() async throws {
    let task = Task {
      let standIn = try StandIn(Sample.door) { exchange in
        if exchange.path == ["lock"] { withUnsafeCurrentTask { $0?.cancel() } }
      }
      let error = await #expect(throws: Finding.self) {
        try await Driver([standIn]).run(Self.tests("lock unlock"), on: "Door") { _, _ in true }
      }
      return (code: error?.code, requests: standIn.requests.count)
    }

    #expect(try await task.value.code == .interrupted)
    #expect(try await task.value.requests == 2)
  }

  @Test(arguments: [
    (["a", "Door.swift:12: Fatal error: no way", "b"], "Door.swift:12"),
    (["Door.swift:3: Precondition failed"], "Door.swift:3"),
    (["KeyError: 'x'"], nil),
    ([], nil),
  ])
  func aTrapsSiteIsReadFromTheLog(log: [String], site: String?) {
    #expect(Breakdown.died(ending: "exited", log: log).trapSite == site)
  }

  @Test func batchesDoubleUpToTheLargestAndStartAgain() {
    var size = BatchSize(largest: 20)
    var sizes: [Int] = []
    for sent in [3, 6, 12] {
      size.grow(after: sent)
      sizes.append(size.stimuli)
    }
    size.reset()
    #expect(sizes + [size.stimuli] == [6, 12, 20, 1])
  }
}
