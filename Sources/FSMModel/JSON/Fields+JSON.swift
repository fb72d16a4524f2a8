extension Fields {
  /// What a JSON object is called, where a struct would have the name of its type.
  private static let objectName: Value = .string("object")

  /// Reads the members of an object, with those of any objects inside it under dotted names.
  ///
  /// - Parameter texts: The texts of members that have parts, if they are not their JSON.
  init(members: [JSON.Member], texts: JSON?) throws(Structure.TooLarge) {
    self.init([String: Value](minimumCapacity: members.count))

    for member in members {
      if let value = member.value.scalar {
        values[member.key] = value
        continue
      }
      var partsLeft: Int = Limits.valueParts
      let structure: Structure = try Self.structure(of: member.value, depth: 0, &partsLeft)
      values.merge(try structure.flattened(as: member.key)) { $1 }
      self.texts[member.key] = member.value.line
    }

    for member in texts?.members ?? [] {
      self.texts[member.key] = member.value.string
    }
  }

  /// The texts, unless there are none.
  var textsJSON: JSON? {
    texts.isEmpty ? nil : JSON(values: texts.mapValues(Value.string))
  }

  private static func structure(
    of json: JSON, depth: Int, _ partsLeft: inout Int
  ) throws(Structure.TooLarge) -> Structure {
    partsLeft -= 1
    guard partsLeft >= 0 else { throw .sized }
    guard depth <= Limits.valueNesting else { throw .nested }

    switch json {
    case .scalar(let value):
      return .plain(value)
    case .array(let elements):
      var structures: [Structure] = []
      for element in elements {
        structures.append(try structure(of: element, depth: depth + 1, &partsLeft))
      }
      return .list(structures)
    case .object(let members):
      var parts: [Structure.Part] = []
      for member in members {
        parts.append((member.key, try structure(of: member.value, depth: depth + 1, &partsLeft)))
      }
      return .named(objectName, parts: parts)
    }
  }
}
