import FSMModel
import Testing

struct WireFormatTests {
  private static let start = AdapterRequest.start(subject: "Door")
  private static let evaluate = AdapterRequest.evaluate(subject: "Fraud", inputs: [:])
  private static let pay = Signal("pay", arguments: ["amount": .int(5)])

  private static let requests: [(AdapterRequest, String)] = [
    (.hello, #"{"op":"hello","protocol":1}"#),
    (start, #"{"op":"start","subject":"Door"}"#),
    (.send(Signal("push")), #"{"op":"send","event":"push"}"#),
    (.send(pay), #"{"op":"send","event":"pay","args":{"amount":5}}"#),
    (
      .evaluate(subject: "Fraud", inputs: ["b": .null, "a": .bool(true)]),
      #"{"op":"evaluate","subject":"Fraud","inputs":{"a":true,"b":null}}"#
    ),
  ]

  private static let replies: [(AdapterRequest, AdapterReply, String)] = [
    (
      .hello, .subjects([SubjectOffer(name: "Fraud", kind: .rules)]),
      #"{"protocol":1,"subjects":[{"name":"Fraud","kind":"rules"}]}"#
    ),
    (
      .hello, .subjects([SubjectOffer(name: "A", kind: .machine, events: [Signal("go"), pay])]),
      #"{"protocol":1,"subjects":[{"name":"A","kind":"machine","events":"#
        + #"[{"name":"go"},{"name":"pay","samples":[{"amount":5}]}]}]}"#
    ),
    (start, .machine(MachineReply()), "{}"),
    (start, .machine(MachineReply(states: ["a"])), #"{"state":"a"}"#),
    (start, .machine(MachineReply(states: [], outputs: [])), #"{"state":[],"outputs":[]}"#),
    (
      .send(pay),
      .machine(
        MachineReply(
          accepted: true, states: ["a", "b"], via: ["c"], data: ["n": .double(0.5)],
          outputs: [Signal("beep"), pay])),
      #"{"accepted":true,"state":["a","b"],"via":["c"],"data":{"n":0.5},"#
        + #""outputs":["beep",{"name":"pay","args":{"amount":5}}]}"#
    ),
    (evaluate, .rules(RuleReply(outcomes: [])), #"{"outcomes":[]}"#),
    (
      evaluate, .rules(RuleReply(outcomes: [Signal("risk")], grades: ["risk": 0.25])),
      #"{"outcomes":["risk"],"grades":{"risk":0.25}}"#
    ),
    (start, .error("boom"), #"{"error":"boom"}"#),
    (.hello, .unusable("no"), #"{"error":"no","unusable":true}"#),
  ]

  /// Replies that the library never writes, and that other adapters may.
  private static let looseReplies: [(AdapterRequest, AdapterReply, String)] = [
    (start, .machine(MachineReply()), #"{"state":null,"error":null,"unknown":1}"#),
    (start, .error(#"{"code":7}"#), #"{"error":{"code":7},"unusable":"yes"}"#),
    (
      evaluate, .rules(RuleReply(outcomes: [Signal("a")], grades: ["a": 1])),
      #"{"outcomes":[{"name":"a"}],"grades":{"a":1}}"#
    ),
    (
      .hello, .subjects([SubjectOffer(name: "A", kind: .machine, events: [Signal("go")])]),
      #"{"protocol":1,"subjects":[{"name":"A","events":["go"]}]}"#
    ),
  ]

  private static let badSubjects = #""subjects" must list objects with a name and a kind"#
  private static let badOutputs = #""outputs" must be a list of names or {"name", "args"} objects"#

  private static let malformedReplies: [(AdapterRequest, String, String)] = [
    (.hello, #"{"protocol":2,"subjects":[]}"#, #""protocol" must be 1"#),
    (.hello, #"{"protocol":1}"#, badSubjects),
    (.hello, #"{"protocol":1,"subjects":[{"name":"A","kind":"tree"}]}"#, badSubjects),
    (.hello, #"{"protocol":1,"subjects":[{"name":"A","events":[1]}]}"#, badSubjects),
    (
      .hello, #"{"protocol":1,"subjects":[{"name":"A","events":[{"name":"a","samples":[1]}]}]}"#,
      badSubjects
    ),
    (start, #"{"accepted":1,"state":1}"#, #""accepted" must be true or false"#),
    (start, #"{"state":["a",1]}"#, #""state" must be a name or a list of names"#),
    (start, #"{"via":"a"}"#, #""via" must be a list of names"#),
    (start, #"{"data":[]}"#, #""data" must be an object"#),
    (start, #"{"outputs":"a"}"#, badOutputs),
    (start, #"{"outputs":[{"name":"a","args":1}]}"#, badOutputs),
    (evaluate, "{}", #""outcomes" must list names or {"name", "args"} objects"#),
    (evaluate, #"{"grades":{"a":"high"}}"#, #""grades" must be an object of numbers"#),
  ]

  @Test(arguments: requests)
  func aRequestIsWrittenAndReadBack(request: AdapterRequest, line: String) throws {
    #expect(WireFormat.encode(request).line == line)
    #expect(try WireFormat.request(from: JSON(parsing: line, file: "")) == request)
  }

  @Test func inputsMayBeLeftOut() throws {
    let json = try JSON(parsing: #"{"op":"evaluate","subject":"Fraud"}"#, file: "")
    #expect(try WireFormat.request(from: json) == Self.evaluate)
  }

  @Test(arguments: replies)
  func aReplyIsWritten(request: AdapterRequest, reply: AdapterReply, line: String) {
    #expect(WireFormat.encode(reply).line == line)
  }

  @Test(arguments: replies + looseReplies)
  func aReplyIsRead(request: AdapterRequest, reply: AdapterReply, line: String) throws {
    #expect(try WireFormat.reply(from: JSON(parsing: line, file: ""), to: request) == reply)
  }

  @Test(arguments: [
    (#"{"op":"stop"}"#, #""op" must be hello, start, send, wait, answer, together or evaluate"#),
    (#"{"op":"start"}"#, #""subject" must be a name"#),
    (#"{"op":"send","event":"a","args":[]}"#, #""event" must be a name, and "args" an object"#),
    (#"{"op":"evaluate","inputs":1}"#, #""subject" must be a name"#),
    (#"{"op":"evaluate","subject":"A","inputs":1}"#, #""inputs" must be an object"#),
  ])
  func aMalformedRequestSaysWhatIsWrong(line: String, cause: String) throws {
    let json = try JSON(parsing: line, file: "")
    let error = #expect(throws: WireFormat.MalformedMessage.self) {
      try WireFormat.request(from: json)
    }
    #expect(error?.cause == cause)
  }

  @Test(arguments: malformedReplies)
  func aMalformedReplySaysWhatIsWrong(request: AdapterRequest, line: String, cause: String) throws {
    let json = try JSON(parsing: line, file: "")
    let error = #expect(throws: WireFormat.MalformedMessage.self) {
      try WireFormat.reply(from: json, to: request)
    }
    #expect(error?.cause == cause)
  }
}
