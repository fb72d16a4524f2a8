import FSMModel

/// Moves through text one Unicode scalar at a time, and keeps count of lines and columns.
struct TextCursor {
  let scalars: [Unicode.Scalar]
  private(set) var index: Int = 0
  private(set) var position: SourcePosition

  init(_ text: String, from position: SourcePosition) {
    scalars = Array(text.unicodeScalars)
    self.position = position
  }

  var current: Unicode.Scalar? { peek(0) }

  func peek(_ offset: Int) -> Unicode.Scalar? {
    index + offset < scalars.count ? scalars[index + offset] : nil
  }

  func isAt(_ expected: [Unicode.Scalar], offset: Int = 0) -> Bool {
    scalars[(index + offset)...].starts(with: expected)
  }

  /// Moves along the current line.
  mutating func skip(_ count: Int = 1) {
    index += count
    position.column += count
  }

  mutating func skip(while belongs: (Unicode.Scalar) -> Bool) {
    while let scalar = current, belongs(scalar) {
      skip()
    }
  }

  mutating func skipNewline() {
    index += 1
    position.line += 1
    position.column = 1
  }

  mutating func take(while belongs: (Unicode.Scalar) -> Bool) -> String {
    var text = ""
    while let scalar = current, belongs(scalar) {
      text.unicodeScalars.append(scalar)
      skip()
    }
    return text
  }
}
