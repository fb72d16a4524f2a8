extension Signal {
  /// Reads an event as the protocol writes it.
  package init?(event json: JSON) {
    guard let name = json["event"]?.string else { return nil }
    let given: JSON = json["args"] ?? .object([])
    guard let arguments = given.values else { return nil }
    self.init(name, arguments: arguments)
  }

  /// Reads a step of a path as reports write it.
  package init?(step json: JSON) {
    if let time = json["ms"]?.milliseconds {
      self = .wait(time)
    } else if let place = json["stale"]?.int, let answer = json["event"]?.string {
      self = .stale(answer, place: place)
    } else if let events = json["together"]?.elements {
      self = .together(events.compactMap(Signal.init(event:)))
    } else {
      self.init(event: json)
    }
  }

  /// The signal as a step of a path in a report. Every step has an `event`.
  package var eventJSON: JSON {
    switch kind {
    case .named, .expiry:
      JSON(["event": .string(title), "args": arguments.isEmpty ? nil : JSON(values: arguments)])
    case .wait(let time):
      JSON(["event": .string(title), "ms": JSON(milliseconds: time)])
    case .stale(let place):
      JSON(["event": .string(name), "stale": .int(place)])
    case .together(let events):
      JSON(["event": .string(title), "together": .array(events.map(\.eventJSON))])
    }
  }
}

extension JSON {
  init(milliseconds time: Milliseconds) {
    self = .scalar(Value(time))
  }

  var milliseconds: Milliseconds? { scalar.flatMap(TimeUnit.ms.time) }
}
