/// A kind of file that holds a machine or a decision table.
package enum Format: String, CaseIterable, Sendable {
  case fsm, json, mermaid, plantuml, dot, scxml, markdown, csv, dmn, typescript

  /// How many characters at the start of a text are searched for a sign of its format.
  private static let searchedLength: Int = 4000

  /// By the file's extension, in either case; failing that, by how the text starts.
  package init(file: String, text: String) {
    let fileExtension: Substring = file.split(separator: ".").last ?? ""
    let format: Format = Format(fileExtension: fileExtension.lowercased()) ?? Self.guess(from: text)

    let isDMN: Bool = format == .scxml && text.prefix(Self.searchedLength).contains("/spec/DMN/")
    self = isDMN ? .dmn : format
  }

  private init?(fileExtension: String) {
    switch fileExtension {
    case "fsm": self = .fsm
    case "json": self = .json
    case "mmd", "mermaid": self = .mermaid
    case "md", "markdown", "mdx": self = .markdown
    case "puml", "plantuml", "pu", "iuml", "wsd": self = .plantuml
    case "dot", "gv": self = .dot
    case "scxml", "xml": self = .scxml
    case "csv", "tsv": self = .csv
    case "dmn": self = .dmn
    case "ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs": self = .typescript
    default: return nil
    }
  }

  private static func guess(from text: String) -> Format {
    let start = String(text.prefix(searchedLength).drop(while: \.isWhitespace))
    if start.hasPrefix("<") { return .scxml }
    if start.hasPrefix("{") { return .json }

    // A fence comes first, because it may hold any of the others.
    if start.contains("```") { return .markdown }
    if start.contains("@startuml") { return .plantuml }
    if start.contains("stateDiagram") { return .mermaid }
    if start.contains("digraph") { return .dot }
    return .fsm
  }
}
