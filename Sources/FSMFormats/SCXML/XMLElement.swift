import FSMModel

/// An element of an XML document.
///
/// Foundation's parser reports truncated input as a success, and is a separate library on Linux. This one knows
/// only the predefined and numeric entities, so there is nothing that it could fetch or expand.
struct XMLElement {
  var name: String
  var position: SourcePosition
  var attributes: [String: String] = [:]
  var children: [XMLElement] = []
  var text: String = ""

  /// The root element, and the document's comments.
  static func parse(_ text: String, _ context: ImportContext) throws(Finding) -> (
    root: XMLElement, comments: [(text: String, position: SourcePosition)]
  ) {
    var parser = XMLScanner(bytes: Array(text.utf8), context: context)
    try parser.skipProlog()
    guard parser.starts("<") else { throw parser.error("expected an element") }
    let root: XMLElement = try parser.element(depth: 0)
    try parser.skipProlog()
    guard parser.index == parser.bytes.count else {
      throw parser.error("there is more after the root element")
    }
    return (root, parser.comments)
  }
}
