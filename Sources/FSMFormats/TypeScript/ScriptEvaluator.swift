import FSMModel

/// Works out the literals of a script, through its constants, enums, spreads and templates.
/// Nothing is run: whatever else there is stays opaque.
final class ScriptEvaluator {
  /// A nested state costs two levels, and the transitions in the innermost a few more.
  private static let deepestNesting: Int = 2 * Limits.nesting + 10
  /// How many times its own tokens a file may stand for, and the size up to which it counts as
  /// small.
  private static let mostGrowth: Int = 50
  private static let smallFile: Int = 2000
  private static let constants: [String: Value] = [
    "true": .bool(true), "false": .bool(false), "null": .null, "undefined": .null,
  ]
  /// The functions that give back what they are given.
  private static let identities: Set<String> = ["freeze", "createStateConfig"]
  /// After these, the rest of an expression is its type.
  private static let casts: [String] = ["as", "satisfies"]

  private let file: ScriptFile
  /// The constants that are being worked out. Inside itself, one is opaque.
  private var open: Set<String> = []
  private var depth: Int = 0
  /// Constants that are made of others can stand for far more than the file holds.
  private var tokensLeft: Int

  private var tokens: [ScriptToken] { file.tokens }

  init(_ file: ScriptFile) {
    self.file = file
    tokensLeft = Self.mostGrowth * max(file.tokens.count, Self.smallFile)
  }

  /// The values between a pair of brackets.
  func items(inBracketsAt open: Int) throws(Finding) -> [ScriptValue] {
    var values: [ScriptValue] = []
    for item in try ranges(inBracketsAt: open) {
      let isSpread: Bool = tokens[item.lowerBound].spells("...") && item.count > 1
      let value: ScriptValue = try value(of: item.dropFirst(isSpread ? 1 : 0))
      values += isSpread ? value.elements ?? [value] : [value]
    }
    return values
  }

  private func ranges(inBracketsAt open: Int) throws(Finding) -> [Range<Int>] {
    let position: SourcePosition = tokens[open].position
    guard file.partners[open] != nil else {
      throw Finding(
        .syntax, "this \(Spelling.cited(tokens[open].text)) is never closed", at: position)
    }

    try spend(file.width(ofBracketsAt: open), at: position)
    return file.items(inBracketsAt: open)
  }

  private func spend(_ count: Int, at position: SourcePosition) throws(Finding) {
    tokensLeft -= count
    guard tokensLeft > 0 else {
      let message = "with its constants written out, this machine is too large"
      throw Finding(.tooLarge, message, at: position)
    }
  }

  // MARK: - Expressions

  private func value(of range: Range<Int>) throws(Finding) -> ScriptValue {
    let (value, end) = try product(at: range.lowerBound, before: range.upperBound)
    let isWhole: Bool = end >= range.upperBound || Self.casts.contains(where: tokens[end].spells)
    return isWhole ? value : ScriptValue(form: .opaque, position: value.position)
  }

  /// Delays are often written as `5 * 1000`.
  private func product(at start: Int, before limit: Int) throws(Finding) -> (ScriptValue, end: Int)
  {
    var (value, end) = try operand(at: start, before: limit)

    while file.spells("*", at: end), end + 1 < limit, let left = value.literal, left.number != nil {
      let (right, next) = try operand(at: end + 1, before: limit)
      guard let factor = right.literal, factor.number != nil,
        let product = Expr.Operator.multiply.result(of: left, and: factor)
      else { break }

      value = ScriptValue(form: .literal(product), position: value.position)
      end = next
    }
    return (value, end)
  }

  /// A literal or a name, with the members and calls that follow it.
  private func operand(at start: Int, before limit: Int) throws(Finding) -> (ScriptValue, end: Int)
  {
    try spend(1, at: tokens[start].position)
    depth += 1

    defer { depth -= 1 }
    guard depth <= Self.deepestNesting else { throw .tooDeep(at: tokens[start].position) }

    var value: ScriptValue = try primary(at: start)
    var end: Int = file.index(after: start)

    while end < limit {
      let call: Int = file.skippingTypeArguments(at: end)
      if file.spells(".", at: end), end + 1 < limit {
        value = member(tokens[end + 1].text, of: value)
        end += 2
      } else if file.spells("(", at: call), let name = value.name, !name.hasSuffix("function") {
        value = try result(ofCalling: name, withBracketsAt: call, at: value.position)
        end = file.index(after: call)
      } else if file.spells("!", at: end) {
        end += 1
      } else {
        break
      }
    }
    return (value, end)
  }

  private func primary(at index: Int) throws(Finding) -> ScriptValue {
    let token: ScriptToken = tokens[index]
    var value = ScriptValue(form: .opaque, position: token.position)

    switch token.kind {
    case .literal(let literal):
      value.form = .literal(literal)
    case _ where file.parameters.contains(index):
      value.name = token.kind == .word ? token.text : nil

    case .template:
      value.form = try text(ofTemplate: token).map { .literal(.string($0)) } ?? .opaque
    case .word:
      return try self.value(named: token.text, at: token.position)
    case .sign where token.spells("{"):
      value.form = .object(try members(inBracesAt: index))
    case .sign where token.spells("["):
      value.form = .array(try items(inBracketsAt: index))
    case .sign where token.spells("(") && !file.spells("=>", at: file.index(after: index)):
      let inside: [ScriptValue] = try items(inBracketsAt: index)
      if inside.count == 1 { return inside[0] }
    case .sign, .regularExpression:
      break
    }
    return value
  }

  private func member(_ key: String, of whole: ScriptValue) -> ScriptValue {
    var part: ScriptValue = whole[key] ?? ScriptValue(form: .opaque, position: whole.position)
    part.name = whole.name.map { "\($0).\(key)" } ?? key
    return part
  }

  private func result(
    ofCalling name: String, withBracketsAt open: Int, at position: SourcePosition
  ) throws(Finding) -> ScriptValue {
    let function = String(name.split(separator: ".").last ?? "")
    let arguments: [ScriptValue] = try items(inBracketsAt: open)

    if Self.identities.contains(function), let only = arguments.first { return only }
    return ScriptValue(form: .call(function, arguments: arguments), position: position)
  }

  // MARK: - Objects

  private func members(inBracesAt open: Int) throws(Finding) -> [ScriptValue.Member] {
    var members: [ScriptValue.Member] = []
    var places: [String: Int] = [:]

    // A key that comes again keeps its place, and takes the later value.
    for item in try ranges(inBracketsAt: open) {
      for member in try self.members(in: item) {
        if let key = member.key.text, let place = places[key] {
          members[place] = member
        } else {
          if let key = member.key.text { places[key] = members.count }
          members.append(member)
        }
      }
    }
    return members
  }

  /// `key: value`, `[key]: value`, `key`, `key() {…}` or `...others`.
  private func members(in item: Range<Int>) throws(Finding) -> [ScriptValue.Member] {
    let first: ScriptToken = tokens[item.lowerBound]
    let opaque = ScriptValue(form: .opaque, position: first.position)

    if first.spells("..."), item.count > 1 {
      var others: ScriptValue = try value(of: item.dropFirst())
      others.position = first.position
      return others.members ?? [
        .init(
          key: ScriptValue(form: .opaque, position: first.position, name: others.name),
          value: opaque)
      ]
    }
    if first.spells("async"), item.count > 1, tokens[item.lowerBound + 1].kind == .word {
      return [.init(key: try key(at: item.lowerBound + 1), value: opaque)]
    }

    let key: ScriptValue = try key(at: item.lowerBound)
    let afterKey: Int = file.index(after: item.lowerBound)
    if afterKey >= item.upperBound {
      return [.init(key: key, value: try primary(at: item.lowerBound))]
    }

    let hasValue: Bool = file.spells(":", at: afterKey) && afterKey + 1 < item.upperBound
    return [
      .init(key: key, value: hasValue ? try value(of: afterKey + 1..<item.upperBound) : opaque)
    ]
  }

  private func key(at index: Int) throws(Finding) -> ScriptValue {
    let token: ScriptToken = tokens[index]
    var key: ScriptValue =
      token.kind == .word
      ? ScriptValue(form: .literal(.string(token.text)), position: token.position)
      : try primary(at: index)

    if let computed = key.elements?.first { key = computed }
    key.position = token.position
    return key
  }

  // MARK: - Names

  private func value(named name: String, at position: SourcePosition) throws(Finding) -> ScriptValue
  {
    if let constant = Self.constants[name] {
      return ScriptValue(form: .literal(constant), position: position)
    }

    var value = ScriptValue(form: .opaque, position: position, name: name)
    guard let declaration = file.declarations[name], open.insert(name).inserted else {
      return value
    }
    defer { open.remove(name) }

    switch declaration {
    case .enumeration(let braces):
      value.form = .object(try cases(inBracesAt: braces))
    case .value(let start) where start < tokens.count:
      let (declared, end) = try product(at: start, before: tokens.count)
      if endsDeclaration(end) { value.form = declared.form }
    case .value:
      break
    }
    return value
  }

  /// Whether no operator goes on with the value. A word starts its type or the next statement.
  private func endsDeclaration(_ index: Int) -> Bool {
    guard index < tokens.count, tokens[index].kind == .sign else { return true }
    return tokens[index].closes || tokens[index].spells(";") || tokens[index].spells(",")
  }

  /// A case with no value is a number, which is no use as the name of a state or an event.
  private func cases(inBracesAt open: Int) throws(Finding) -> [ScriptValue.Member] {
    try ranges(inBracketsAt: open).filter { $0.count > 2 }.map { item throws(Finding) in
      ScriptValue.Member(key: try key(at: item.lowerBound), value: try value(of: item.dropFirst(2)))
    }
  }

  /// A template in which each `${…}` is a name, or a member of one, that stands for a literal.
  private func text(ofTemplate template: ScriptToken) throws(Finding) -> String? {
    var rest: Substring = template.text.dropFirst().dropLast()
    var text = ""

    while let open = rest.firstRange(of: "${") {
      guard let close = rest[open.upperBound...].firstIndex(of: "}") else { return nil }
      let path: [String] = rest[open.upperBound..<close].split(separator: ".").map {
        String($0.trimmed)
      }

      let whole: ScriptValue = try value(named: path.first ?? "", at: template.position)
      guard let part = path.dropFirst().reduce(whole, { member($1, of: $0) }).text else {
        return nil
      }

      text += rest[..<open.lowerBound] + part
      tokensLeft -= part.utf8.count
      guard tokensLeft > 0 else { return nil }
      rest = rest[close...].dropFirst()
    }
    return text + rest
  }
}
