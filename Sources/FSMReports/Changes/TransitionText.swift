/// A transition as reports write it, taken apart: `a -> b on x if ready emit y`.
///
/// A base has only this text, and no spec that would give its names a meaning.
struct TransitionText {
  private static let triggerWords: Set<String> = ["on", "auto", "after"]
  private static let guardWords: Set<String> = ["if", "else", "maybe"]
  private static let actionWords: Set<String> = ["emit", "do", "raise", "when"]

  /// As a spec writes them.
  let source: String
  let target: String
  private let trigger: [String]
  private let condition: [String]

  init(_ text: String) {
    var words: ArraySlice<String> = Self.words(in: text)[...]
    func take(until ends: Set<String>) -> [String] {
      let taken: ArraySlice<String> = words.prefix { !ends.contains($0) }
      words.removeFirst(taken.count)
      return Array(taken)
    }

    source = words.popFirst() ?? ""
    words = words.dropFirst()
    let first: String = words.popFirst() ?? ""
    target = first.hasSuffix(",") ? String(first.dropLast()) : first
    _ = take(until: Self.triggerWords)

    // An event may be named like a keyword.
    let start: [String] = Array(words.prefix(words.first == "on" ? 2 : 1))
    words.removeFirst(start.count)
    trigger = start + take(until: Self.guardWords.union(Self.actionWords))
    condition = take(until: Self.actionWords)
  }

  var sourceAndTrigger: String { ([source] + trigger).joined(separator: " ") }

  var withoutEffects: String { ([sourceAndTrigger] + condition).joined(separator: " ") }

  /// What a graph writes beside its arrow.
  var label: String {
    (trigger.dropFirst(trigger.first == "on" ? 1 : 0) + condition).joined(separator: " ")
  }

  /// A space inside quotes does not end a word.
  private static func words(in text: String) -> [String] {
    var words: [String] = [""]
    var isQuoted = false
    var isEscaped = false

    for scalar in text.unicodeScalars {
      if scalar == " ", !isQuoted {
        words.append("")
        continue
      }
      words[words.count - 1].unicodeScalars.append(scalar)
      if scalar == "\"", !isEscaped { isQuoted.toggle() }
      isEscaped = scalar == "\\" && !isEscaped
    }
    return words
  }
}
