extension WireFormat {
  private static let signalForms: String = #"names or {"name", "args"} objects"#

  /// Reads a reply. It does not say which kind it is, so that is taken from its request.
  package static func reply(
    from json: JSON, to request: AdapterRequest
  ) throws(MalformedMessage) -> AdapterReply {
    if let error = json["error"] {
      let message: String = error.string ?? error.line
      return json["unusable"]?.bool == true ? .unusable(message) : .error(message)
    }

    switch request {
    case .hello: return .subjects(try offers(from: json))
    case .start, .send: return .machine(try machineReply(from: json))
    case .evaluate: return .rules(try ruleReply(from: json))
    }
  }

  // MARK: - Machines and rules

  private static func machineReply(from json: JSON) throws(MalformedMessage) -> MachineReply {
    var reply = MachineReply()
    reply.accepted = try optional("accepted", in: json, must: "be true or false", read: \.bool)
    reply.states = try optional("state", in: json, must: "be a name or a list of names") {
      list(.array($0.oneOrMany), of: \.string)
    }
    reply.via = try optional("via", in: json, must: "be a list of names") {
      list($0, of: \.string)
    }
    reply.data = try optional("data", in: json, must: "be an object", read: \.values)
    reply.outputs = try optional("outputs", in: json, must: "be a list of \(signalForms)") {
      list($0, of: signal)
    }
    return reply
  }

  private static func ruleReply(from json: JSON) throws(MalformedMessage) -> RuleReply {
    let grades: [String: Double]? =
      try optional("grades", in: json, must: "be an object of numbers", read: numbers)
    let outcomes: [FSMSignal] =
      try required(list(json["outcomes"], of: signal), "outcomes", must: "list \(signalForms)")
    return RuleReply(outcomes: outcomes, grades: grades)
  }

  private static func signal(from json: JSON) -> FSMSignal? {
    guard let name = name(in: json), let arguments = values(in: json["args"]) else { return nil }
    return FSMSignal(name, arguments: arguments)
  }

  /// An object's members, if all of them are numbers.
  private static func numbers(in object: JSON) -> [String: Double]? {
    guard let values = object.values else { return nil }
    let numbers: [String: Double] = values.compactMapValues(\.number)
    return numbers.count == values.count ? numbers : nil
  }

  // MARK: - Subjects

  private static func offers(from json: JSON) throws(MalformedMessage) -> [SubjectOffer] {
    guard json["protocol"]?.int == version else {
      throw MalformedMessage(cause: "\"protocol\" must be \(version)")
    }
    let offers: [SubjectOffer]? = list(json["subjects"], of: offer)
    return try required(offers, "subjects", must: "list objects with a name and a kind")
  }

  private static func offer(from json: JSON) -> SubjectOffer? {
    let kindName: String = json["kind"]?.string ?? SubjectKind.machine.rawValue
    guard let name = json["name"]?.string, let kind = SubjectKind(rawValue: kindName) else {
      return nil
    }

    guard let events = json["events"] else { return SubjectOffer(name: name, kind: kind) }
    guard let samplesOfEachEvent = list(events, of: samples) else { return nil }

    let limited: [JSON] = events.elements?.filter { $0["onlySamples"]?.bool == true } ?? []
    return SubjectOffer(
      name: name, kind: kind, events: Array(samplesOfEachEvent.joined()),
      limitedToSamples: Set(limited.compactMap(Self.name(in:))))
  }

  /// A signal for each sample of an event, or one with no arguments if it has no samples.
  private static func samples(of event: JSON) -> [FSMSignal]? {
    guard let name = name(in: event) else { return nil }
    guard let samples = list(event["samples"] ?? .array([]), of: \.values) else { return nil }

    guard !samples.isEmpty else { return [FSMSignal(name)] }
    return samples.map { FSMSignal(name, arguments: $0) }
  }
}
