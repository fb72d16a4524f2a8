import FSMModel
import Testing

/// An adapter that does not keep to the protocol is blamed, and the implementation is not.
struct ProtocolBreachTests {
  static let reply = "print(json.dumps(reply), flush=True)"
  static let surplus = JSON.string("the adapter gave more replies than it had requests")

  /// The first is met in a scenario, one request at a time, and the others among tests sent ahead.
  static let places = [
    ("lock", "closed"), ("pull", "open"), ("unlock", "open"), ("lock", "locked"),
  ]

  @Test(arguments: places, ["", "time.sleep(0.1); "])
  func aReplyThatIsSentTwice(place: (event: String, state: String), pause: String) throws {
    let statement = "\(Self.reply); \(pause)"
    let outcome = try Workspace.door(on: place.event, in: place.state, statement).run("specs")

    #expect(outcome.codes == ["adapter"], "\(outcome.output)")
    #expect(outcome.firstError?["message"] == Self.surplus)
  }

  @Test(arguments: ["specs", "discover"])
  func everyReplyIsSentTwice(command: String) throws {
    let workspace = try Workspace.door(replyingBy: "\(Self.reply); \(Self.reply)")
    let outcome = try workspace.run(command, "--adapter", "python3 door.py")

    #expect(outcome.status == 2)
    #expect(
      (outcome.output + outcome.errors).contains("more replies than it had requests [adapter]"))
  }

  @Test func theLastRepliesAreShown() throws {
    let twiceAtOnce = "print(2 * (json.dumps(reply) + '\\n'), end='', flush=True); continue"
    let outcome = try Workspace.door(on: "lock", in: "closed", twiceAtOnce).run("specs")
    expect(
      outcome.findingsText,
      is: """
        specs/door.fsm:2:9: error: the adapter gave more replies than it had requests [adapter]

          Its last replies, as they were paired with the requests:

            > {"op":"hello","protocol":1}
            < {"protocol": 1, "subjects": [{"name": "Door", "kind": "machine", "events": [{"name": "push"}, {"name": "pull"}, {"name": "lock"}, {"name": "unlock"}]}]}
            > {"op":"start","subject":"Door"}
            < {"state": "closed"}
            > {"op":"send","event":"lock"}
            < {"accepted": true, "state": "locked"}
            < {"accepted": true, "state": "locked"}

          Each request gets one reply, and a line of log on standard output must not start with '{'.
        """)
  }

  @Test(arguments: places)
  func textWithNoNewlineBeforeAReply(place: (event: String, state: String)) throws {
    let statement = "print('checking {latch}...', end='')"
    let outcome = try Workspace.door(on: place.event, in: place.state, statement)
      .run("specs", "--timeout=2")

    #expect(outcome.codes == ["adapter"], "\(outcome.output)")
    #expect(outcome.firstError?["message"]?.string?.contains("checking {latch}...{") == true)
  }

  @Test func repliesThatDoNotHaveALineToThemselves() throws {
    let ways = [
      "print('ok: ' + json.dumps(reply) if 'state' in reply else json.dumps(reply), flush=True)",
      "print(json.dumps(reply), end='\\n' if 'subjects' in reply else '', flush=True)",
    ]
    let outcomes = try ways.map { try Workspace.door(replyingBy: $0).run("specs", "--timeout=2") }
    expect(
      outcomes.map(\.findingsText).joined(),
      is: """
        specs/door.fsm:2:9: error: the adapter wrote other text before a reply, with no newline between them: ok: {"state": "closed"} [adapter]

          A reply must start its line. End the log's text with a newline, or write it to standard error.
        specs/door.fsm:2:9: error: the adapter did not end a reply with a newline: {"state": "closed"} [adapter]
        """)
  }

  @Test func anAdapterMayLogItsRequestsAndReplies() throws {
    let logging = "print('got', line.strip()); print('sending', json.dumps(reply))"
    let right = try Workspace.door(replyingBy: "\(logging); \(Self.reply)")
    #expect(try right.run("specs").codes == [])

    let hang = "if request.get('event') == 'unlock': time.sleep(600)"
    let hanging = try Workspace.door(replyingBy: "\(logging)\n    \(hang)\n    \(Self.reply)")
    #expect(try hanging.run("specs", "--timeout=2", "--filter=shut").codes == ["timeout"])
  }

  @Test func aReplyThatNeverComesIsATimeoutOnItsOwnEvent() throws {
    let outcome = try Workspace.door(on: "pull", in: "open", "continue").run("specs", "--timeout=2")

    #expect(outcome.codes == ["timeout"], "\(outcome.output)")
    #expect(outcome.path == ["push", "pull"])
  }
}
