extension Signal {
  /// Reads an event as reports and the protocol write it.
  package init?(event json: JSON) {
    guard let name = json["event"]?.string else { return nil }

    let given: JSON = json["args"] ?? .object([])
    guard let arguments = given.values else { return nil }
    self.init(name, arguments: arguments)
  }

  /// The signal as an event in a report.
  package var eventJSON: JSON {
    JSON([
      "event": .string(name),
      "args": arguments.isEmpty ? nil : JSON(values: arguments),
    ])
  }
}
