import FSMModel

extension StringProtocol where SubSequence == Substring {
  var trimmed: Substring {
    var rest: Substring = drop(while: \.isWhitespace)
    while rest.last?.isWhitespace == true {
      rest.removeLast()
    }
    return rest
  }

  var unquoted: Substring { unwrapped(from: "\"", to: "\"") }

  var nonEmpty: Self? { isEmpty ? nil : self }

  /// Whether it holds only what a name may, and dots.
  var isDottedWord: Bool {
    unicodeScalars.allSatisfy { Spelling.continuesName($0) || $0 == "." }
  }

  /// The text without the pair of marks round it, if it has them.
  func unwrapped(from open: Character, to close: Character) -> Substring {
    guard first == open, dropFirst().last == close else { return self[...] }
    return dropFirst().dropLast()
  }

  /// What follows `prefix`, if the text starts with it.
  func after(prefix: String) -> Substring? {
    hasPrefix(prefix) ? dropFirst(prefix.count) : nil
  }

  /// What comes before `suffix`, if the text ends with it.
  func before(suffix: String) -> Substring? {
    hasSuffix(suffix) ? dropLast(suffix.count) : nil
  }

  /// What comes before and after the first `mark`, both trimmed.
  func cut(at mark: String) -> (before: Substring, after: Substring)? {
    guard let range = firstRange(of: mark) else { return nil }
    return (self[..<range.lowerBound].trimmed, self[range.upperBound...].trimmed)
  }

  /// Splits at any of the `marks` outside quotes and brackets, and trims the pieces.
  func splitOutsideBrackets(at marks: Character..., maxSplits: Int = .max) -> [Substring] {
    var pieces: [Substring] = []
    var start: Index = startIndex
    var depth = 0
    var isQuoted = false

    for index in indices where pieces.count < maxSplits {
      let character: Character = self[index]
      if character == "\"" { isQuoted.toggle() }
      guard !isQuoted else { continue }

      if depth == 0, marks.contains(character) {
        pieces.append(self[start..<index].trimmed)
        start = self.index(after: index)
      }
      if "([{".contains(character) {
        depth += 1
      } else if ")]}".contains(character) {
        depth = Swift.max(0, depth - 1)
      }
    }
    return pieces + [self[start...].trimmed]
  }
}

/// Reading from the front. Each of these also drops the spaces after what it takes.
extension Substring {
  /// Takes `prefix`, and says whether it was there.
  mutating func take(_ prefix: String) -> Bool {
    guard starts(with: prefix) else { return false }
    self = dropFirst(prefix.count).drop { $0 == " " }
    return true
  }

  mutating func take(anyOf prefixes: [String]) -> Bool {
    prefixes.contains { take($0) }
  }

  mutating func take(while belongs: (Character) -> Bool) -> Substring {
    let taken: Substring = prefix(while: belongs)
    self = self[taken.endIndex...].drop { $0 == " " }
    return taken
  }

  /// Drops the first of the prefixes that is there, if any is.
  mutating func skip(_ prefixes: String...) {
    _ = take(anyOf: prefixes)
  }

  mutating func skip(while belongs: (Character) -> Bool) {
    _ = take(while: belongs)
  }
}
