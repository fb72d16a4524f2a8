/// Version 1 of the adapter protocol: the JSON form of each request and reply.
package enum WireFormat {
  /// What was wrong with a message.
  package struct MalformedMessage: Error {
    package let cause: String
  }

  package static let version: Int = 1

  package static func encode(_ request: AdapterRequest) -> JSON {
    switch request {
    case .hello: JSON(["op": .string("hello"), "protocol": .int(version)])
    case .start(let subject): JSON(["op": .string("start"), "subject": .string(subject)])
    case .send(let event):
      JSON([
        "op": .string("send"), "event": .string(event.name),
        "args": event.arguments.isEmpty ? nil : JSON(values: event.arguments),
      ])
    case .evaluate(let subject, let inputs):
      JSON(["op": .string("evaluate"), "subject": .string(subject), "inputs": JSON(values: inputs)])
    }
  }

  package static func request(from json: JSON) throws(MalformedMessage) -> AdapterRequest {
    switch json["op"]?.string {
    case "hello": return .hello
    case "start":
      return .start(subject: try need(json["subject"]?.string, "\"subject\" must be a name"))
    case "send":
      return .send(
        try need(FSMSignal(event: json), "\"event\" must be a name, and \"args\" an object"))
    case "evaluate":
      return .evaluate(
        subject: try need(json["subject"]?.string, "\"subject\" must be a name"),
        inputs: try need((json["inputs"] ?? .object([])).values, "\"inputs\" must be an object"))
    default: throw MalformedMessage(cause: "\"op\" must be hello, start, send or evaluate")
    }
  }

  package static func encode(_ reply: AdapterReply) -> JSON {
    switch reply {
    case .subjects(let offers):
      JSON(["protocol": .int(version), "subjects": .array(offers.map(encode))])
    case .machine(let seen):
      JSON([
        "accepted": seen.accepted.map(JSON.bool),
        "state": seen.states.map { $0.count == 1 ? .string($0[0]) : .strings($0) },
        "via": seen.via.map(JSON.strings), "data": seen.data.map { JSON(values: $0) },
        "outputs": seen.outputs.map { .array($0.map(encode)) },
      ])
    case .rules(let seen):
      JSON([
        "outcomes": .array(seen.outcomes.map(encode)),
        "grades": seen.grades.map { JSON(values: $0.mapValues(FSMValue.double)) },
      ])
    case .error(let message): JSON(["error": .string(message)])
    case .unusable(let message): JSON(["error": .string(message), "unusable": .bool(true)])
    }
  }

  package static func reply(from json: JSON, to request: AdapterRequest) throws(MalformedMessage)
    -> AdapterReply
  {
    if let error = json["error"] {
      return json["unusable"]?.bool == true
        ? .unusable(error.string ?? error.line) : .error(error.string ?? error.line)
    }
    switch request {
    case .hello:
      guard json["protocol"]?.int == version else {
        throw MalformedMessage(cause: "\"protocol\" must be \(version)")
      }
      return .subjects(
        try need(
          every(json["subjects"], offer), "\"subjects\" must list objects with a name and a kind"))
    case .start, .send:
      return .machine(
        MachineReply(
          accepted: try field("accepted", of: json, "true or false", \.bool),
          states: try field("state", of: json, "a name or a list of names") {
            every(.array($0.oneOrMany), \.string)
          },
          via: try field("via", of: json, "a list of names") { every($0, \.string) },
          data: try field("data", of: json, "an object", \.values),
          outputs: try field("outputs", of: json, "a list of names or {\"name\", \"args\"} objects")
          {
            every($0, signal)
          }))
    case .evaluate:
      let grades: [String: Double]? = try field("grades", of: json, "an object of numbers") {
        grades in
        grades.values.flatMap {
          $0.values.allSatisfy { $0.number != nil } ? $0.compactMapValues(\.number) : nil
        }
      }
      let outcomes: [FSMSignal] = try need(
        every(json["outcomes"], signal),
        "\"outcomes\" must list names or {\"name\", \"args\"} objects")
      return .rules(RuleReply(outcomes: outcomes, grades: grades))
    }
  }

  private static func encode(_ signal: FSMSignal) -> JSON {
    signal.arguments.isEmpty
      ? .string(signal.name)
      : JSON(["name": .string(signal.name), "args": JSON(values: signal.arguments)])
  }

  private static func encode(_ offer: SubjectOffer) -> JSON {
    let samples: [String: [FSMSignal]] = Dictionary(grouping: offer.events ?? [], by: \.name)
    let events: [JSON]? = offer.events?.map(\.name).distinct.map { name in
      let given: [JSON] = (samples[name] ?? []).filter { !$0.arguments.isEmpty }.map {
        JSON(values: $0.arguments)
      }
      return JSON(["name": .string(name), "samples": given.isEmpty ? nil : .array(given)])
    }
    return JSON([
      "name": .string(offer.name), "kind": .string(offer.kind.rawValue),
      "events": events.map(JSON.array),
    ])
  }

  private static func signal(_ json: JSON) -> FSMSignal? {
    guard let name = json.string ?? json["name"]?.string,
      let arguments = (json["args"] ?? .object([])).values
    else {
      return nil
    }
    return FSMSignal(name, arguments: arguments)
  }

  private static func offer(_ json: JSON) -> SubjectOffer? {
    guard let name = json["name"]?.string,
      let kind = SubjectKind(rawValue: json["kind"]?.string ?? "machine")
    else {
      return nil
    }
    guard let listed = json["events"] else { return SubjectOffer(name: name, kind: kind) }
    let events: [[FSMSignal]]? = every(listed) { event in
      guard let name = event.string ?? event["name"]?.string,
        let samples = every(event["samples"] ?? .array([]), \.values)
      else { return nil }
      return samples.isEmpty ? [FSMSignal(name)] : samples.map { FSMSignal(name, arguments: $0) }
    }
    return events.map { SubjectOffer(name: name, kind: kind, events: $0.flatMap { $0 }) }
  }

  /// An array's elements, if all of them can be read.
  private static func every<Element>(_ json: JSON?, _ read: (JSON) -> Element?) -> [Element]? {
    guard let elements = json?.elements else { return nil }
    let result: [Element] = elements.compactMap(read)
    return result.count == elements.count ? result : nil
  }

  private static func field<Value>(
    _ key: String, of json: JSON, _ shape: String, _ read: (JSON) -> Value?
  )
    throws(MalformedMessage) -> Value?
  {
    guard let given = json[key] else { return nil }
    return .some(try need(read(given), "\"\(key)\" must be \(shape)"))
  }

  private static func need<Value>(_ value: Value?, _ cause: @autoclosure () -> String)
    throws(MalformedMessage) -> Value
  {
    guard let value else { throw MalformedMessage(cause: cause()) }
    return value
  }
}
