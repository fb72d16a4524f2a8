extension WireFormat {
  package static func encode(_ reply: AdapterReply) -> JSON {
    switch reply {
    case .subjects(let offers):
      JSON(["protocol": .int(version), "subjects": .array(offers.map(encode))])
    case .machine(let reply):
      encode(reply)
    case .rules(let reply):
      encode(reply)
    case .error(let message):
      JSON(["error": .string(message)])
    case .restless(let message):
      JSON(["error": .string(message), "restless": .bool(true)])
    case .unusable(let message):
      JSON(["error": .string(message), "unusable": .bool(true)])
    }
  }

  private static func encode(_ reply: MachineReply) -> JSON {
    JSON([
      "accepted": reply.accepted.map(JSON.bool),
      "state": reply.states.map(encode(states:)),
      "shape": reply.shape.map { .string($0.rawValue) },
      "via": reply.via.map(JSON.strings),
      "data": reply.data.map(JSON.init(values:)),
      "text": reply.fields?.textsJSON,
      "outputs": reply.outputs.map(encode(signals:)),
      "pending": reply.pending.map { .array($0.map(encode)) },
      "schedule": reply.schedule.map(encode),
    ])
  }

  private static func encode(_ pending: PendingCall) -> JSON {
    JSON([
      "id": .int(pending.id),
      "name": .string(pending.call.name),
      "args": JSON(values: pending.call.arguments),
      "text": pending.call.fields.textsJSON,
    ])
  }

  private static func encode(_ reply: RuleReply) -> JSON {
    let grades: [String: Value]? = reply.grades?.mapValues(Value.double)
    return JSON([
      "outcomes": encode(signals: reply.outcomes),
      "grades": grades.map(JSON.init(values:)),
    ])
  }

  private static func encode(states: [String]) -> JSON {
    states.count == 1 ? .string(states[0]) : .strings(states)
  }

  private static func encode(signals: [Signal]) -> JSON {
    .array(signals.map(encode))
  }

  private static func encode(_ signal: Signal) -> JSON {
    guard !signal.arguments.isEmpty else { return .string(signal.name) }
    return JSON([
      "name": .string(signal.name),
      "args": JSON(values: signal.arguments),
      "text": signal.fields.textsJSON,
    ])
  }

  private static func encode(_ offer: SubjectOffer) -> JSON {
    JSON([
      "name": .string(offer.name),
      "kind": .string(offer.kind.rawValue),
      "events": offer.events.map { encode(samples: $0, limited: offer.limitedToSamples) },
      "clock": offer.hasClock ? .bool(true) : nil,
      "together": offer.takesEventsTogether ? .bool(true) : nil,
      "schedules": offer.takesSchedules ? .bool(true) : nil,
      "simulationNote": offer.note.map(JSON.string),
    ])
  }

  /// Each event once, in the order of its first sample, with the arguments of all its samples.
  private static func encode(samples: [Signal], limited: Set<String>) -> JSON {
    let samplesByName: [String: [Signal]] = Dictionary(grouping: samples, by: \.name)
      .filter { _, samples in samples.contains { !$0.arguments.isEmpty } }

    let events: [JSON] = samples.map(\.name).distinct.map { name in
      let arguments: [JSON]? = samplesByName[name]?.map { JSON(values: $0.arguments) }
      let texts: [JSON?] = samplesByName[name, default: []].map(\.fields.textsJSON)
      let hasTexts: Bool = texts.contains { $0 != nil }
      return JSON([
        "name": .string(name),
        "samples": arguments.map(JSON.array),
        "texts": hasTexts ? .array(texts.map { $0 ?? .object([]) }) : nil,
        "onlySamples": limited.contains(name) ? .bool(true) : nil,
      ])
    }
    return .array(events)
  }
}
