import FSMModel

extension StringProtocol where SubSequence == Substring {
  var trimmed: Substring {
    var rest: Substring = drop(while: \.isWhitespace)
    while rest.last?.isWhitespace == true { rest.removeLast() }
    return rest
  }

  /// What comes before and after the first `mark`, both trimmed.
  func cut(at mark: String) -> (before: Substring, after: Substring)? {
    firstRange(of: mark).map { (self[..<$0.lowerBound].trimmed, self[$0.upperBound...].trimmed) }
  }

  var unquoted: Substring {
    first == "\"" && dropFirst().last == "\"" ? dropFirst().dropLast() : self[...]
  }

  /// Split where `isMark` holds outside quotes and brackets, into at most `most` pieces.
  func splitOutsideBrackets(most: Int = .max, at isMark: (Character) -> Bool) -> [Substring] {
    var (pieces, start, depth, isQuoted): ([Substring], Index, Int, Bool) = (
      [], startIndex, 0, false
    )
    for index in indices where pieces.count < most - 1 {
      let character: Character = self[index]
      if character == "\"" { isQuoted.toggle() }
      guard !isQuoted else { continue }
      if depth == 0, isMark(character) {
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

extension Substring {
  mutating func take(_ prefix: String) -> Bool {
    guard starts(with: prefix) else { return false }
    self = dropFirst(prefix.count).drop { $0 == " " }
    return true
  }

  mutating func take(while belongs: (Character) -> Bool) -> Substring {
    let taken: Substring = prefix(while: belongs)
    self = self[taken.endIndex...].drop { $0 == " " }
    return taken
  }
}
