import FSMModel

extension JSON {
  /// The array at a key, or an empty one.
  func list(_ key: String) -> [JSON] { self[key]?.elements ?? [] }

  /// The array at a key, or else the value there alone, if there is one.
  func oneOrMany(_ key: String) -> [JSON] { self[key]?.oneOrMany ?? [] }
}

extension String {
  /// JSON with spaces in place of its comments, so that all else stays where it is.
  var withoutJSONComments: String {
    var rest: Substring.UnicodeScalarView = self[...].unicodeScalars
    var result = UnicodeScalarView()
    var isInString = false

    while let scalar = rest.first {
      if !isInString, let comment = rest.takeComment() {
        result += comment.map { $0 == "\n" ? "\n" : " " }
        continue
      }

      let length: Int = isInString && scalar == "\\" ? 2 : 1
      if scalar == "\"" { isInString.toggle() }
      result += rest.prefix(length)
      rest = rest.dropFirst(length)
    }
    return String(result)
  }
}

extension Substring.UnicodeScalarView {
  /// Takes `// …` or `/* … */`, if one is next. One that is never closed runs to the end.
  mutating func takeComment() -> Self? {
    guard first == "/" else { return nil }
    let body: Self = dropFirst(2)

    let length: Int
    switch dropFirst().first {
    case "/": length = body.prefix { $0 != "\n" }.count
    case "*":
      length = zip(body, body.dropFirst()).lazy.prefix { $0 != ("*", "/") }.count { _ in true } + 2
    default: return nil
    }

    let comment: Self = prefix(2 + length)
    self = self[comment.endIndex...]
    return comment
  }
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
