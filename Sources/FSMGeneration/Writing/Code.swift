import FSMModel

/// Lines of Swift, which are built as they will be read.
struct Code: Hashable {
  private(set) var lines: [String]

  init(lines: [String] = []) {
    self.lines = lines
  }

  init(@CodeBuilder _ content: () throws -> Code) rethrows {
    self = try content()
  }

  /// `head {`, the body indented, and `}`.
  init(_ head: String, @CodeBuilder body: () throws -> Code) rethrows {
    lines = ["\(head) {"] + (try body()).tidied.indented.lines + ["}"]
  }

  /// A `switch`, whose cases are level with it.
  init(switching head: String, @CodeBuilder cases: () throws -> Code) rethrows {
    lines = ["\(head) {"] + (try cases()).lines + ["}"]
  }

  /// One case of a `switch`. `label` has no colon.
  init(arm label: String, body: Code) {
    let statements: Code = body.isEmpty ? Code(lines: ["break"]) : body
    lines = ["\(label):"] + statements.indented.lines
  }

  /// An empty line, which is dropped where there turns out to be nothing on one side of it.
  static let gap: Code = .init(lines: [""])

  /// A doc comment. Nothing in the text can end it.
  static func doc(_ text: String) -> Code {
    Code(lines: ["/// " + Spelling.printable(text)])
  }

  var isEmpty: Bool { lines.isEmpty }

  var text: String { tidied.lines.flatMap(LineBreaker.lines).map { $0 + "\n" }.joined() }

  private var indented: Code {
    Code(lines: lines.map { $0.isEmpty ? $0 : "  " + $0 })
  }

  private var tidied: Code {
    let paragraphs: [ArraySlice<String>] = lines.split(separator: "")
    return Code(lines: Array(paragraphs.joined(separator: [""])))
  }
}

@resultBuilder
enum CodeBuilder {
  static func buildExpression(_ line: String) -> Code { Code(lines: [line]) }
  static func buildExpression(_ code: Code) -> Code { code }
  static func buildBlock(_ parts: Code...) -> Code { buildArray(parts) }
  static func buildArray(_ parts: [Code]) -> Code { Code(lines: parts.flatMap(\.lines)) }
  static func buildOptional(_ part: Code?) -> Code { part ?? Code() }
  static func buildEither(first part: Code) -> Code { part }
  static func buildEither(second part: Code) -> Code { part }
}
