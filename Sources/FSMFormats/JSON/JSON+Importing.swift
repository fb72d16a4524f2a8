import FSMModel

extension JSON {
  /// The array at a key, or an empty one.
  func list(_ key: String) -> [JSON] { self[key]?.elements ?? [] }

  /// The array at a key, or else the value there alone, if there is one.
  func oneOrMany(_ key: String) -> [JSON] { self[key]?.oneOrMany ?? [] }
}

extension ImportContext {
  func position(of member: JSON.Member) -> SourcePosition {
    position(line: member.line, column: member.column)
  }

  /// Only keys know where they stood, so an object is placed at its first.
  func position(of object: JSON) -> SourcePosition {
    guard let first = object.members?.first else { return startOfFile }
    return position(of: first)
  }
}
