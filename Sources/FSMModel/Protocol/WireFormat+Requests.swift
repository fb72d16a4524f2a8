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
    case .evaluate(let subject, let inputs):
      JSON([
        "op": .string("evaluate"),
        "subject": .string(subject),
        "inputs": JSON(values: inputs),
      ])
    }
  }

  package static func request(from json: JSON) throws(MalformedMessage) -> AdapterRequest {
    switch json["op"]?.string {
    case "hello":
      return .hello
    case "start":
      return .start(subject: try subject(of: json))
    case "send":
      let event = Signal(event: json)
      return .send(try required(event, "event", must: #"be a name, and "args" an object"#))
    case "evaluate":
      return .evaluate(
        subject: try subject(of: json),
        inputs: try required(values(in: json["inputs"]), "inputs", must: "be an object")
      )
    default:
      throw MalformedMessage(cause: #""op" must be hello, start, send or evaluate"#)
    }
  }

  private static func subject(of request: JSON) throws(MalformedMessage) -> String {
    try required(request["subject"]?.string, "subject", must: "be a name")
  }
}
