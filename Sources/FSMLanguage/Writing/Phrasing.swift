import FSMModel

/// One level of indentation.
let indentation: String = "  "

/// The head, and then the body between braces.
func block(_ head: String, _ body: [String]) -> [String] {
  let indented: [String] = body.map { $0.isEmpty ? "" : indentation + $0 }
  return [head + " {"] + indented + ["}"]
}

/// The groups that have any lines, with a blank line between them.
func paragraphs(_ groups: [[String]]) -> [String] {
  Array(groups.filter { !$0.isEmpty }.joined(separator: [""]))
}

/// The items with commas between them, or the word that stands for none.
func list(_ items: [some CustomStringConvertible], ifEmpty word: String = "none") -> String {
  items.isEmpty ? word : items.map(\.description).joined(separator: ", ")
}

extension TypedName {
  /// `name: Type`, with its samples.
  var declarationText: String {
    "\(Spelling.dottedName(name.text)): \(SpecWriter.text(of: type))"
  }
}
