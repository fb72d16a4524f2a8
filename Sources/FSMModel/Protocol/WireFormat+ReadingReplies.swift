extension WireFormat {
  private static let signalForms: String = #"names or {"name", "args"} objects"#

  /// Reads a reply. It does not say which kind it is, so that is taken from its request.
  package static func reply(
    from json: JSON, to request: AdapterRequest
  ) throws(MalformedMessage) -> AdapterReply {
    if let error = json["error"] {
      let message: String = error.string ?? error.line
      if json["restless"]?.bool == true { return .restless(message) }
      return json["unusable"]?.bool == true ? .unusable(message) : .error(message)
    }

    switch request {
    case .hello: return .subjects(try offers(from: json))
    case .start, .send, .wait, .answer, .together: return .machine(try machineReply(from: json))
    case .scheduled: return .machine(try scheduledReply(from: json))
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
    reply.shape = json["shape"]?.string.flatMap(StateShape.init)
    // An older adapter may have a key of this name for its own ends.
    reply.pending = list(json["pending"], of: pendingCall)
    reply.hasUnreadablePending = reply.pending == nil && json["pending"] != nil
    if json["data"] != nil {
      reply.fields = try required(fields("data", in: json), "data", must: "be an object")
    }
    if json["outputs"] != nil {
      reply.outputs = try required(
        signals(in: json["outputs"]), "outputs", must: "be a list of \(signalForms)")
    }
    return reply
  }

  private static func scheduledReply(from json: JSON) throws(MalformedMessage) -> MachineReply {
    var reply: MachineReply = try machineReply(from: json)
    reply.schedule = try required(
      json["schedule"].flatMap(report(from:)), "schedule",
      must: #"have "choices" and "options", with each choice below its number of options"#)
    return reply
  }

  private static func pendingCall(from json: JSON) -> PendingCall? {
    guard let id = json["id"]?.int, id >= 1, let name = json["name"]?.string,
      let fields = try? fields("args", in: json)
    else { return nil }
    return PendingCall(id: id, call: Signal(name, fields: fields))
  }

  private static func ruleReply(from json: JSON) throws(MalformedMessage) -> RuleReply {
    let grades: [String: Double]? =
      try optional("grades", in: json, must: "be an object of numbers", read: numbers)
    let outcomes: [Signal] =
      try required(signals(in: json["outcomes"]), "outcomes", must: "list \(signalForms)")
    return RuleReply(outcomes: outcomes, grades: grades)
  }

  private static func signals(in json: JSON?) throws(MalformedMessage) -> [Signal]? {
    guard let elements = json?.elements else { return nil }

    var signals: [Signal] = []
    for element in elements {
      guard let name = name(in: element), let fields = try fields("args", in: element) else {
        return nil
      }
      signals.append(Signal(name, fields: fields))
    }
    return signals
  }

  /// The members of an object, where leaving it out means that there are none.
  private static func fields(_ key: String, in message: JSON) throws(MalformedMessage) -> Fields? {
    guard let object = message[key] else { return Fields() }
    guard let members = object.members else { return nil }

    do {
      return try Fields(members: members, texts: message["text"])
    } catch {
      throw MalformedMessage(cause: "a value in \"\(key)\" \(error)")
    }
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

    var offer = SubjectOffer(name: name, kind: kind)
    offer.hasClock = json["clock"]?.bool == true
    offer.takesEventsTogether = json["together"]?.bool == true
    offer.takesSchedules = json["schedules"]?.bool == true
    offer.note = json["simulationNote"]?.string

    guard let events = json["events"] else { return offer }
    guard let samplesOfEachEvent = list(events, of: samples) else { return nil }

    let limited: [JSON] = events.elements?.filter { $0["onlySamples"]?.bool == true } ?? []
    offer.events = Array(samplesOfEachEvent.joined())
    offer.limitedToSamples = Set(limited.compactMap(Self.name(in:)))
    return offer
  }

  /// A signal for each sample of an event, or one with no arguments if it has no samples.
  private static func samples(of event: JSON) -> [Signal]? {
    guard let name = name(in: event) else { return nil }
    guard let samples = list(event["samples"] ?? .array([]), of: sample) else { return nil }
    guard !samples.isEmpty else { return [Signal(name)] }

    var signals: [Signal] = samples.map { Signal(name, fields: $0) }
    for (index, texts) in zip(signals.indices, event["texts"]?.elements ?? []) {
      signals[index].fields.texts = texts.values?.compactMapValues(\.text) ?? [:]
    }
    return signals
  }

  /// A sample is sent back as it came, so its objects are not taken apart.
  private static func sample(from json: JSON) -> Fields? {
    guard let members = json.members, let values = json.values else { return nil }

    var sample = Fields(values)
    for member in members where member.value.elements != nil {
      sample.texts[member.key] = member.value.line
    }
    return sample
  }
}
