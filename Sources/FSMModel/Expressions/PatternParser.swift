/// Reads a regular expression into the program that `TextPattern` runs.
struct PatternParser {
  private typealias Program = [TextPattern.Instruction]

  private var rest: Substring
  private let position: SourcePosition
  private var ignoresCase: Bool = false

  init(_ source: String, at position: SourcePosition) {
    rest = source[...]
    self.position = position
  }

  mutating func parse() throws(Finding) -> [TextPattern.Instruction] {
    ignoresCase = take("(?i)")
    let program: Program = try alternatives(depth: 0)
    guard rest.isEmpty else { throw bad("a ')' has no '('") }
    return program
  }

  private mutating func alternatives(depth: Int) throws(Finding) -> Program {
    guard depth <= Limits.nesting else { throw .tooDeep(at: position) }
    var program: Program = try sequence(depth: depth)
    while take("|") {
      let other: Program = try sequence(depth: depth)
      program = [.jump([1, program.count + 2])] + program + [.jump([other.count + 1])] + other
      try checkSize(program.count)
    }
    return program
  }

  private mutating func sequence(depth: Int) throws(Finding) -> Program {
    var program: Program = []
    while let next = rest.first, next != "|", next != ")" {
      rest.removeFirst()
      program += try repeated(atom(next, depth: depth))
      try checkSize(program.count)
    }
    return program
  }

  private mutating func atom(_ first: Character, depth: Int) throws(Finding) -> Program {
    switch first {
    case "(":
      if ["?=", "?!", "?<=", "?<!"].contains(where: rest.starts) {
        throw bad("lookaround is not supported")
      }
      if take("?<") {
        rest = rest.drop { $0 != ">" }.dropFirst()
      } else if !take("?:"), rest.first == "?" {
        throw bad("the only option is '(?i)', at the start")
      }
      let inner: Program = try alternatives(depth: depth + 1)
      guard take(")") else { throw bad("a '(' has no ')'") }
      return inner
    case "[": return [.character(try bracketed())]
    case ".": return [.character(CharacterClass { !$0.isNewline })]
    case "^": return [.atStart]
    case "$": return [.atEnd]
    case "*", "+", "?": throw bad("'\(first)' has nothing to repeat")
    default: return [.character(folded(first == "\\" ? try escape() : .only(first)))]
    }
  }

  private mutating func repeated(_ body: Program) throws(Finding) -> Program {
    guard let (least, most) = try repetition() else { return body }
    _ = take("?")  // Laziness makes no difference to whether the whole string matches.
    try checkSize(min(most ?? least, Limits.patternInstructions + 1) * (body.count + 1))
    let required: Program = repeatElement(body, count: least).flatMap { $0 }
    let optional: Program = [.jump([1, body.count + 1])] + body
    if let most { return required + repeatElement(optional, count: most - least).flatMap { $0 } }
    return required + [.jump([1, body.count + 2])] + body + [.jump([-body.count - 1])]
  }

  private mutating func repetition() throws(Finding) -> (least: Int, most: Int?)? {
    if take("*") { return (0, nil) }
    if take("+") { return (1, nil) }
    if take("?") { return (0, 1) }
    guard take("{") else { return nil }
    let least: Int? = try number()
    let most: Int? = try take(",") ? number() : least
    guard take("}"), least != nil || most != nil, (least ?? 0) <= (most ?? .max) else {
      throw bad("a count is written {2}, {2,} or {2,5}")
    }
    return (least ?? 0, most)
  }

  private mutating func number() throws(Finding) -> Int? {
    let digits: Substring = rest.prefix { $0.isASCII && $0.isNumber }
    rest = rest[digits.endIndex...]
    if digits.count > 9 { try checkSize(.max) }
    return Int(digits)
  }

  private mutating func bracketed() throws(Finding) -> CharacterClass {
    let isNegated: Bool = take("^")
    var members: [CharacterClass] = []
    while members.isEmpty || !take("]") {
      if rest.starts(with: "[:") { throw bad("write a named class as \\d, \\w, \\s or \\p{L}") }
      var member: CharacterClass = try bracketMember()
      if let low = member.named.first, !rest.starts(with: "-]"), take("-") {
        guard let high = try bracketMember().named.first, low <= high else {
          throw bad("a range runs backwards")
        }
        member = CharacterClass(
          contains: { Self.isSingle($0) && (low...high).contains($0) }, named: [low])
      }
      members.append(member)
    }
    let union = CharacterClass(
      contains: { [members] character in members.contains { $0.contains(character) } },
      named: members.flatMap(\.named))
    return isNegated ? folded(union).inverted : folded(union)
  }

  /// An accented letter sorts among the plain ones when it is decomposed, but is not one of them.
  private static func isSingle(_ character: Character) -> Bool {
    character.unicodeScalars.count == 1 || character.unicodeScalars.first?.isASCII == false
  }

  private mutating func bracketMember() throws(Finding) -> CharacterClass {
    guard let next = rest.popFirst() else { throw bad("a '[' has no ']'") }
    return next == "\\" ? try escape() : .only(next)
  }

  private mutating func escape() throws(Finding) -> CharacterClass {
    guard let letter = rest.popFirst() else { throw bad("it ends in a backslash") }
    let accepted: CharacterClass
    switch letter {
    case "d", "D":
      accepted = CharacterClass { $0.unicodeScalars.first?.properties.numericType == .decimal }
    case "w", "W": accepted = CharacterClass { $0.isLetter || $0.isNumber || $0 == "_" }
    case "s", "S": accepted = CharacterClass { $0.isWhitespace }
    case "p", "P": accepted = try property()
    case "n": return .only("\n")
    case "r": return .only("\r")
    case "t": return .only("\t")
    case "1"..."9", "k": throw bad("backreferences are not supported")
    case _ where letter.isLetter || letter.isNumber: throw bad("'\\\(letter)' is not supported")
    default: return .only(letter)
    }
    return letter.isUppercase ? accepted.inverted : accepted
  }

  private mutating func property() throws(Finding) -> CharacterClass {
    if take("{L}") { return CharacterClass { $0.isLetter } }
    if take("{Lu}") { return CharacterClass { $0.isUppercase } }
    if take("{Ll}") { return CharacterClass { $0.isLowercase } }
    if take("{N}") { return CharacterClass { $0.isNumber } }
    if take("{P}") { return CharacterClass { $0.isPunctuation } }
    throw bad("the properties are \\p{L}, \\p{Lu}, \\p{Ll}, \\p{N} and \\p{P}")
  }

  private func folded(_ accepted: CharacterClass) -> CharacterClass {
    guard ignoresCase else { return accepted }
    return CharacterClass(
      contains: {
        [String($0), $0.lowercased(), $0.uppercased()].contains {
          $0.count == 1 && $0.contains(where: accepted.contains)
        }
      },
      named: accepted.named)
  }

  private mutating func take(_ text: String) -> Bool {
    guard rest.starts(with: text) else { return false }
    rest = rest.dropFirst(text.count)
    return true
  }

  private func checkSize(_ size: Int) throws(Finding) {
    guard size > Limits.patternInstructions else { return }
    throw Finding(
      .tooLarge, "this regular expression is too long once its counts are written out", at: position
    )
  }

  private func bad(_ cause: String) -> Finding {
    Finding(.syntax, "bad regular expression: \(cause)", at: position)
  }
}
