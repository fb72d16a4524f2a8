/// Reads a regular expression into the program that `TextPattern` runs.
struct PatternParser {
  typealias Program = [TextPattern.Instruction]

  /// How many times an atom may occur.
  private struct Repetition {
    let least: Int
    /// `nil` where there is no limit.
    let most: Int?
  }

  /// A count with more digits is far too large, and is refused before it can overflow.
  private static let mostCountDigits: Int = 9
  private static let lookarounds: [String] = ["?=", "?!", "?<=", "?<!"]

  private var rest: Substring
  private let position: SourcePosition
  private var ignoresCase: Bool = false

  init(_ source: String, at position: SourcePosition) {
    rest = source[...]
    self.position = position
  }

  mutating func parse() throws(Finding) -> Program {
    ignoresCase = take("(?i)")
    let program: Program = try alternatives(depth: 0)
    guard rest.isEmpty else { throw mistake("a ')' has no '('") }
    return program
  }

  // MARK: Structure

  private mutating func alternatives(depth: Int) throws(Finding) -> Program {
    guard depth <= Limits.nesting else { throw .tooDeep(at: position) }
    if RoomyStack.isNeeded(forLevels: depth) {
      return try RoomyStack.run { () throws(Finding) in try alternatives(depth: depth) }
    }

    var program: Program = try sequence(depth: depth)
    while take("|") {
      let other: Program = try sequence(depth: depth)
      program = .either(program, or: other)
      try checkSize(program.count)
    }
    return program
  }

  private mutating func sequence(depth: Int) throws(Finding) -> Program {
    var program: Program = []
    while let next = rest.first, next != "|", next != ")" {
      rest.removeFirst()
      let atom: Program = try atom(startingWith: next, depth: depth)
      program += try repeated(atom)
      try checkSize(program.count)
    }
    return program
  }

  private mutating func atom(startingWith first: Character, depth: Int) throws(Finding) -> Program {
    switch first {
    case "(":
      try skipGroupLabel()
      let group: Program = try alternatives(depth: depth + 1)
      guard take(")") else { throw mistake("a '(' has no ')'") }
      return group
    case "^":
      return [.atStart]
    case "$":
      return [.atEnd]
    default:
      return [.character(try characterClass(startingWith: first))]
    }
  }

  /// Moves past `?:` or `?<name>`, which make no difference, as groups capture nothing.
  private mutating func skipGroupLabel() throws(Finding) {
    if Self.lookarounds.contains(where: rest.starts) {
      throw mistake("lookaround is not supported")
    }

    if take("?<") {
      rest = rest.drop { $0 != ">" }.dropFirst()
    } else if !take("?:"), rest.first == "?" {
      throw mistake("the only option is '(?i)', at the start")
    }
  }

  // MARK: Repetition

  /// The atom, written out as often as what follows it says.
  private mutating func repeated(_ atom: Program) throws(Finding) -> Program {
    guard let repetition = try repetition() else { return atom }
    _ = take("?")  // Laziness makes no difference to whether the whole string matches.

    // The size is checked before anything is written out, and capped so that it cannot overflow.
    let copies: Int = min(repetition.most ?? repetition.least, Limits.patternInstructions + 1)
    try checkSize(copies * (atom.count + 1))

    let required: Program = atom.repeated(repetition.least)
    guard let most = repetition.most else { return required + .anyNumber(of: atom) }
    return required + Program.optional(atom).repeated(most - repetition.least)
  }

  private mutating func repetition() throws(Finding) -> Repetition? {
    if take("*") { return Repetition(least: 0, most: nil) }
    if take("+") { return Repetition(least: 1, most: nil) }
    if take("?") { return Repetition(least: 0, most: 1) }
    guard take("{") else { return nil }

    let least: Int? = try count()
    let most: Int? = try take(",") ? count() : least
    let hasCount: Bool = least != nil || most != nil
    let isInOrder: Bool = (least ?? 0) <= (most ?? .max)
    guard take("}"), hasCount, isInOrder else {
      throw mistake("a count is written {2}, {2,} or {2,5}")
    }
    return Repetition(least: least ?? 0, most: most)
  }

  private mutating func count() throws(Finding) -> Int? {
    let digits: Substring = rest.prefix { $0.isASCII && $0.isNumber }
    guard digits.count <= Self.mostCountDigits else { throw tooLong }

    rest = rest[digits.endIndex...]
    return Int(digits)
  }

  // MARK: Character classes

  private mutating func characterClass(
    startingWith first: Character
  ) throws(Finding) -> CharacterClass {
    switch first {
    case "*", "+", "?": throw mistake("'\(first)' has nothing to repeat")
    case ".": return .anyButNewline
    case "[": return try restOfBrackets()
    case "\\": return applyingCaseOption(to: try restOfEscape())
    default: return applyingCaseOption(to: .only(first))
    }
  }

  private mutating func restOfBrackets() throws(Finding) -> CharacterClass {
    let isNegated: Bool = take("^")

    // A `]` that comes first is a member.
    var members: [CharacterClass] = []
    repeat {
      members.append(try memberOrRange())
    } while !take("]")

    let listed: CharacterClass = applyingCaseOption(to: .union(members))
    return isNegated ? listed.inverted : listed
  }

  private mutating func memberOrRange() throws(Finding) -> CharacterClass {
    if rest.starts(with: "[:") {
      throw mistake("write a named class as \\d, \\w, \\s or \\p{L}")
    }

    // A `-` that comes last, or after a class such as `\d`, is a member.
    let first: CharacterClass = try member()
    guard let low = first.named.first, !rest.starts(with: "-]"), take("-") else { return first }

    guard let high = try member().named.first, low <= high else {
      throw mistake("a range runs backwards")
    }
    return .range(low...high)
  }

  private mutating func member() throws(Finding) -> CharacterClass {
    guard let next = rest.popFirst() else { throw mistake("a '[' has no ']'") }
    return next == "\\" ? try restOfEscape() : .only(next)
  }

  private mutating func restOfEscape() throws(Finding) -> CharacterClass {
    guard let letter = rest.popFirst() else { throw mistake("it ends in a backslash") }

    switch letter {
    case "d": return .digit
    case "D": return .digit.inverted
    case "w": return .word
    case "W": return .word.inverted
    case "s": return .whitespace
    case "S": return .whitespace.inverted
    case "p": return try property()
    case "P": return try property().inverted
    case "n": return .only("\n")
    case "r": return .only("\r")
    case "t": return .only("\t")
    case "1"..."9", "k": throw mistake("backreferences are not supported")
    case _ where letter.isLetter || letter.isNumber: throw mistake("'\\\(letter)' is not supported")
    default: return .only(letter)
    }
  }

  private mutating func property() throws(Finding) -> CharacterClass {
    if take("{L}") { return CharacterClass { $0.isLetter } }
    if take("{Lu}") { return CharacterClass { $0.isUppercase } }
    if take("{Ll}") { return CharacterClass { $0.isLowercase } }
    if take("{N}") { return CharacterClass { $0.isNumber } }
    if take("{P}") { return CharacterClass { $0.isPunctuation } }
    throw mistake("the properties are \\p{L}, \\p{Lu}, \\p{Ll}, \\p{N} and \\p{P}")
  }

  private func applyingCaseOption(to accepted: CharacterClass) -> CharacterClass {
    ignoresCase ? accepted.ignoringCase : accepted
  }

  // MARK: Reading and failing

  /// Moves past `text`, if it comes next.
  private mutating func take(_ text: String) -> Bool {
    guard rest.starts(with: text) else { return false }

    rest = rest.dropFirst(text.count)
    return true
  }

  private func checkSize(_ instructionCount: Int) throws(Finding) {
    guard instructionCount <= Limits.patternInstructions else { throw tooLong }
  }

  private var tooLong: Finding {
    let message = "this regular expression is too long once its counts are written out"
    return Finding(.tooLarge, message, at: position)
  }

  private func mistake(_ cause: String) -> Finding {
    Finding(.syntax, "bad regular expression: \(cause)", at: position)
  }
}
