extension WireFormat {
  package static func encode(_ request: AdapterRequest) -> JSON {
    switch request {
    case .hello:
      JSON(["op": .string("hello"), "protocol": .int(version)])
    case .start(let subject):
      JSON(["op": .string("start"), "subject": .string(subject)])
    case .send(let event):
      JSON([
        "op": .string("send"),
        "event": .string(event.name),
        "args": event.arguments.isEmpty ? nil : JSON(values: event.arguments),
      ])
    case .wait(let time):
      JSON(["op": .string("wait"), "ms": JSON(milliseconds: time)])
    case .answer(let call, let result):
      JSON(["op": .string("answer"), "call": .int(call), "result": .string(result.rawValue)])
    case .together(let requests):
      JSON(["op": .string("together"), "requests": .array(requests.map(encode))])
    case .scheduled(let request, let schedule):
      encode(request).adding(JSON(["schedule": encode(schedule)]))
    case .evaluate(let subject, let inputs):
      JSON([
        "op": .string("evaluate"),
        "subject": .string(subject),
        "inputs": JSON(values: inputs),
      ])
    }
  }

  package static func request(from json: JSON) throws(MalformedMessage) -> AdapterRequest {
    let request: AdapterRequest = try unscheduledRequest(from: json)
    guard let schedule = json["schedule"].flatMap(schedule(from:)) else { return request }
    return .scheduled(request, schedule)
  }

  private static func unscheduledRequest(from json: JSON) throws(MalformedMessage) -> AdapterRequest
  {
    switch json["op"]?.string {
    case "hello":
      return .hello
    case "start":
      return .start(subject: try subject(of: json))
    case "send":
      let event = Signal(event: json)
      return .send(try required(event, "event", must: #"be a name, and "args" an object"#))
    case "wait":
      return .wait(try required(json["ms"]?.milliseconds, "ms", must: "be a whole number from 0"))
    case "answer":
      let result: CallResult? = json["result"]?.string.flatMap(CallResult.init)
      return .answer(
        call: try required(json["call"]?.int, "call", must: "be the id of a pending call"),
        try required(result, "result", must: "be success or failure"))
    case "together":
      let requests: [AdapterRequest]? = list(json["requests"], of: requestAmongOthers)
      return .together(try required(requests, "requests", must: "list sends and answers"))
    case "evaluate":
      return .evaluate(
        subject: try subject(of: json),
        inputs: try required(values(in: json["inputs"]), "inputs", must: "be an object")
      )
    default:
      throw MalformedMessage(
        cause: #""op" must be hello, start, send, wait, answer, together or evaluate"#)
    }
  }

  private static func requestAmongOthers(from json: JSON) -> AdapterRequest? {
    guard json["op"] == .string("send") || json["op"] == .string("answer") else { return nil }
    return try? unscheduledRequest(from: json)
  }

  private static func subject(of request: JSON) throws(MalformedMessage) -> String {
    try required(request["subject"]?.string, "subject", must: "be a name")
  }
}
