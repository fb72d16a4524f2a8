import FSMCheckTesting
import Foundation
import Testing

/// The text of every failure that some assertions record.
func failures(of assertions: () async -> Void) async -> String {
  let texts = Texts()
  await withKnownIssue(isIntermittent: true) {
    await assertions()
  } matching: { issue in
    texts.append(issue.comments.first?.rawValue ?? "\(issue)")
    return true
  }
  return texts.joined.withoutWorkspace
}

private final class Texts: @unchecked Sendable {
  private let lock = NSLock()
  private var texts: [String] = []

  var joined: String { lock.withLock { texts.joined(separator: "\n") } }

  func append(_ text: String) { lock.withLock { texts.append(text) } }
}

/// The whole text of each way in which an assertion can fail.
struct AssertionWordingTests {
  enum Place { case closed, open, locked }
  enum Act: CaseIterable { case push, pull, lock, unlock }
  struct Jammed: Error {}

  static func next(_ place: Place, _ act: Act) -> Place? {
    switch (place, act) {
    case (.closed, .push): .open
    case (.closed, .lock): .locked
    case (.open, .pull), (.locked, .unlock): .closed
    default: nil
    }
  }

  let door = ReducerAdapter("Door", initial: Place.closed, events: Act.allCases) { next($0, $1) }

  /// A door that cannot say whether it took an event, and does something more on each.
  func quietDoor(_ more: @escaping (Act, FSMRecorder) throws -> Void = { _, _ in })
    -> some MachineAdapter<Place, Act>
  {
    ObjectAdapter(
      "Door", events: Act.allCases,
      make: { recorder in (place: Place.closed, recorder: recorder) },
      send: { door, act in
        try more(act, door.recorder)
        door.place = Self.next(door.place, act) ?? door.place
      },
      state: { $0.place }
    ).rejects(.silently)
  }

  @Test func rightAssertionsRecordNothing() async {
    await assertPath(door, [.lock, .unlock, .push], reaches: .open)
    await assertRejects(door, .push, after: [.lock])
    await assertRejects(quietDoor(), .pull)
  }

  @Test func aPathThatGoesWrong() async {
    let text = await failures {
      await assertPath(door, [.push], reaches: .locked)
      await assertPath(door, [.lock, .push, .unlock], reaches: .closed)
      await assertPath(quietDoor { _, _ in throw Jammed() }, [.push], reaches: .open)
    }
    expect(
      text,
      is: """
        Door reached 'open', not 'locked'

            closed
          ✗ push  -> open    expected locked
        Door rejected 'push' in 'locked'

            closed
            lock  -> locked
          ✗ push  rejected
        Door threw: Jammed()

            closed
          ✗ push  threw
        """)
  }

  @Test func anEventThatIsNotRejected() async {
    let text = await failures {
      await assertRejects(door, .pull, after: [.push])
      await assertRejects(quietDoor(), .push)
      await assertRejects(quietDoor { $1.emit("creak") }, .pull)
    }
    expect(
      text,
      is: """
        Door accepted 'pull' in 'open', which it should reject

            closed
            push  -> open
          ✗ pull  -> closed    expected rejected
        Door changed on 'push' in 'closed', which it should reject

            closed
          ✗ push  -> open    expected rejected
        Door emitted creak on 'pull' in 'closed', which it should reject

            closed
          ✗ pull  -> closed    expected rejected
        """)
  }

  @Test func anAdapterThatShowsNothing() async {
    let blind = ObjectAdapter(
      "Door", events: Act.allCases, make: { 0 }, send: { _, _ in }, state: { _ in Place?.none }
    ).rejects(.silently)
    let text = await failures {
      await assertPath(blind, [.push], reaches: .open)
      await assertRejects(blind, .pull)
    }
    expect(
      text,
      is: """
        the adapter does not show the state of Door

            (not shown)
          ✗ push  -> (not shown)
        the adapter shows nothing of Door, so there is no telling whether it rejected 'pull' in '(not shown)'

            (not shown)
          ✗ pull  -> (not shown)    expected rejected
        """)
  }

  @Test func rulesThatGiveSomethingElse() async {
    let fare = FunctionAdapter("Fare") { inputs in
      let age: Int = try inputs.age
      return age < 16 ? ["half"] : ["full"]
    }
    let text = await failures {
      await assertOutcomes(fare, for: ["age": 3], are: ["half"])
      await assertOutcomes(fare, for: ["age": 30], are: ["half"])
      await assertOutcomes(fare, for: ["aeg": 30], are: ["full"])
      await assertGrades(fare, for: ["age": 3], are: ["half": 0.5])
    }
    expect(
      text,
      is: """
        Fare gave full for (age: 30), not half
        Fare failed for (aeg: 30): the adapter reads 'age', which the spec does not give; did you mean 'aeg'?
        Fare gave half for (age: 3), not half 0.5
        """)
  }

  @Test func anAdapterCanReadAStructOrAListAsText() async {
    struct Parcel {
      var grams = 5
    }

    let echo = FunctionAdapter("Echo") { inputs -> [String] in
      [try inputs.parcel as String, try inputs.tags as String]
    }
    let text = await failures {
      await assertOutcomes(
        echo, for: ["parcel": Parcel(), "tags": [1, 2]], are: ["Parcel(grams: 5)", "[1, 2]"])
    }
    #expect(text == "")
  }

  @Test func aSpecThatIsNotFollowed() async throws {
    let spec = Sample.door.replacing("open -> closed", with: "open -> locked")
    let workspace = try Workspace(["door.fsm": spec + "scenario \"s\" { push -> closed }"])
    let path = workspace.path + "/door.fsm"
    let text = await failures {
      await assertConforms(door, to: path)
      await assertScenario(door, FSMScenario.all(in: path)[0])
    }
    withExtendedLifetime(workspace) {}
    expect(
      text,
      is: """
        door.fsm:9:16: error: scenario "s": 'push' led to 'open', not 'closed' [scenario]

            closed
          ✗ push  -> open    expected closed
        door.fsm:5:3: error: Door went to 'closed' on 'pull'; the spec says 'locked' [mismatch]

            closed
            push  -> open
          ✗ pull  -> closed    expected locked

          To keep this as a test, add:

            scenario "pull from open" for Door {
              push; pull -> locked
            }
        door.fsm:9:16: error: scenario "s": 'push' led to 'open', not 'closed' [scenario]

            closed
          ✗ push  -> open    expected closed
        """)
  }

  @Test func aSpecForSomethingElse() async throws {
    let workspace = try Workspace(["other.fsm": Sample.till + Sample.fare])
    let text = await failures { await assertConforms(door, to: workspace.path + "/other.fsm") }
    expect(
      text,
      is: """
        fsmcheck: error: the spec has no subject 'Door'; the choices are 'Fare', 'Till' [adapter]
        """)
  }
}
