extension TextPattern {
  /// One instruction of a pattern's program. A text matches if it can lead past the last one.
  enum Instruction: Sendable {
    /// Read a character of this class, and go on.
    case character(CharacterClass)
    /// Go on at each of these distances, where 1 is the next instruction.
    case jump([Int])
    /// Go on only at the start of the text.
    case atStart
    /// Go on only at the end of the text.
    case atEnd
  }
}

/// Ways to make a program of smaller ones. Jumps are relative, so a part works wherever it is put.
extension [TextPattern.Instruction] {
  /// `first|second`
  static func either(_ first: Self, or second: Self) -> Self {
    let enterEither: Element = .jump([1, first.count + 2])
    let skipSecond: Element = .jump([second.count + 1])
    return [enterEither] + first + [skipSecond] + second
  }

  /// `body?`
  static func optional(_ body: Self) -> Self {
    let enterOrSkip: Element = .jump([1, body.count + 1])
    return [enterOrSkip] + body
  }

  /// `body*`
  static func anyNumber(of body: Self) -> Self {
    let goBack: Element = .jump([-body.count - 1])
    return optional(body + [goBack])
  }

  /// `self{count}`
  func repeated(_ count: Int) -> Self {
    repeatElement(self, count: count).flatMap { $0 }
  }
}
