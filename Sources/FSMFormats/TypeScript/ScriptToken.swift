import FSMModel

/// A word, a literal or a sign of JavaScript or TypeScript.
struct ScriptToken {
  enum Kind: Equatable {
    case word, sign, regularExpression
    case literal(Value)
    /// A template with `${…}` in it. Its text is as it was written.
    case template
  }

  let kind: Kind
  let text: String
  let position: SourcePosition

  /// Whether it is that word or sign.
  func spells(_ wanted: String) -> Bool {
    (kind == .word || kind == .sign) && text == wanted
  }

  var opens: Bool { spells("(") || spells("[") || spells("{") }
  var closes: Bool { spells(")") || spells("]") || spells("}") }
}
