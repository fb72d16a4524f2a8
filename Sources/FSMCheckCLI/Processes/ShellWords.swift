import FSMModel

/// Splits a command into words as a shell would, with quotes and backslashes but no expansion.
enum ShellWords {
  static func split(_ command: String) throws(Finding) -> [String] {
    var (words, word): ([String], String?) = ([], nil)
    var quote: Character?
    var rest: Substring = command[...]
    while let character = rest.popFirst() {
      if character == quote {
        quote = nil
      } else if character == "\\", quote != "'", let next = rest.first,
        quote == nil || "\"\\$`".contains(next)
      {
        word = (word ?? "") + String(rest.removeFirst())
      } else if quote == nil, character == "'" || character == "\"" {
        (quote, word) = (character, word ?? "")
      } else if quote == nil, character.isWhitespace {
        (words, word) = (words + (word.map { [$0] } ?? []), nil)
      } else {
        word = (word ?? "") + String(character)
      }
    }
    words += word.map { [$0] } ?? []
    guard quote == nil, !words.isEmpty else {
      throw Finding(
        .usage,
        words.isEmpty
          ? "the adapter's command is empty"
          : "the command \(Spelling.cited(command)) has a quote that is never closed"
      )
    }
    return words
  }
}
