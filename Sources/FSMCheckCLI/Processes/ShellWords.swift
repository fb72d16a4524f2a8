import FSMModel

/// Splits a command into words as a shell would, with quotes and backslashes but no expansion.
struct ShellWords {
  /// What a backslash escapes between double quotes. Before anything else it stands for itself.
  private static let escapableInQuotes: String = "\"\\$`"

  private var rest: Substring

  /// - Returns: At least one word.
  static func split(_ command: String) throws(Finding) -> [String] {
    var reader = ShellWords(rest: command[...])
    var words: [String] = []
    while reader.skipToWord() {
      guard let word = reader.word() else {
        throw Finding(
          .usage, "the command \(Spelling.cited(command)) has a quote that is never closed")
      }
      words.append(word)
    }

    guard !words.isEmpty else { throw Finding(.usage, "the adapter's command is empty") }
    return words
  }

  /// Returns whether there is another word.
  private mutating func skipToWord() -> Bool {
    rest = rest.drop(while: \.isWhitespace)
    return !rest.isEmpty
  }

  /// The next word, or `nil` if a quote in it is never closed.
  private mutating func word() -> String? {
    var word = ""
    while let character = rest.popFirst(), !character.isWhitespace {
      switch character {
      case "'", "\"":
        guard let text = quoted(until: character) else { return nil }
        word += text
      case "\\":
        word.append(rest.popFirst() ?? character)
      default:
        word.append(character)
      }
    }
    return word
  }

  private mutating func quoted(until quote: Character) -> String? {
    var text = ""
    while let character = rest.popFirst() {
      if character == quote { return text }

      let isEscape: Bool =
        quote == "\"" && character == "\\"
        && rest.first.map(Self.escapableInQuotes.contains) == true
      text.append(isEscape ? rest.removeFirst() : character)
    }
    return nil
  }
}
