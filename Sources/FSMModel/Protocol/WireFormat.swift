/// Version 1 of the adapter protocol: the JSON form of each request and reply.
package enum WireFormat {
  /// What was wrong with a message.
  package struct MalformedMessage: Error {
    package let cause: String
  }

  package static let version: Int = 1
}

// MARK: - Reading the parts of a message

extension WireFormat {
  /// A value that the message must have. `rule` completes a sentence that starts with the key.
  static func required<Value>(
    _ value: Value?, _ key: String, must rule: @autoclosure () -> String
  ) throws(MalformedMessage) -> Value {
    guard let value else {
      throw MalformedMessage(cause: "\"\(key)\" must \(rule())")
    }
    return value
  }

  /// The value of a key that may be left out, but has to be readable if it is there.
  static func optional<Value>(
    _ key: String, in message: JSON, must rule: @autoclosure () -> String, read: (JSON) -> Value?
  ) throws(MalformedMessage) -> Value? {
    guard let given = message[key] else { return nil }
    let value: Value = try required(read(given), key, must: rule())
    return value
  }

  /// An array's elements, if all of them can be read.
  static func list<Element>(_ json: JSON?, of read: (JSON) -> Element?) -> [Element]? {
    guard let elements = json?.elements else { return nil }
    let readable: [Element] = elements.compactMap(read)
    return readable.count == elements.count ? readable : nil
  }

  /// The members of an object, where leaving it out means that there are none.
  static func values(in object: JSON?) -> [String: Value]? {
    guard let object else { return [:] }
    return object.values
  }

  /// A name that is given alone, or as the `name` of an object.
  static func name(in json: JSON) -> String? {
    json.string ?? json["name"]?.string
  }
}
