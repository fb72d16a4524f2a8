import FSMModel

/// All that a reader knows of an XML format, so that whatever else a file has gets a warning.
struct XMLVocabulary: Sendable {
  /// What an element may hold that is either read or known to mean nothing.
  struct Content: Sendable {
    var attributes: Set<String> = []
    var children: Set<String> = []
    var hasText: Bool = false
    /// Which other children the reader itself has something to say about.
    var answersFor: Others = .none
  }

  enum Others {
    case none
    /// Those with no prefix.
    case own
    case all
  }

  private static let prefixesOfXML: Set<Substring> = ["xml", "xmlns", "xsi"]

  /// The reader answers for all that is inside an element which has no entry.
  let elements: [String: Content]
  /// What any element may have.
  var anywhere: Content = .init()
  /// The prefixes under which editors keep their layout and the like.
  var editors: Set<Substring> = []

  /// One warning for each kind of unknown part, where it first occurs.
  func warnings(about root: XMLElement) -> [Finding] {
    var messages: Set<String> = []
    return unknownParts(of: root).filter { messages.insert($0.message).inserted }
  }

  private func unknownParts(of element: XMLElement) -> [Finding] {
    guard let content = elements[element.name] else { return [] }
    var warnings: [Finding] = []

    for name in element.attributes.keys.sorted() where name != "xmlns" && !isDecoration(name) {
      guard !content.attributes.contains(name), !anywhere.attributes.contains(name) else {
        continue
      }
      let part = "the attribute \(Spelling.cited(name)) of \(element.cited)"
      warnings.append(.leftOut(part, at: element.position))
    }

    if !content.hasText, let text = element.text.trimmed.nonEmpty {
      let part = "the text \(Spelling.cited(String(text))) in \(element.cited)"
      warnings.append(.leftOut(part, at: element.position))
    }

    for child in element.children where !isDecoration(child.name) {
      let isAnsweredFor: Bool =
        content.answersFor == .all || (content.answersFor == .own && child.prefix == nil)

      if isAnsweredFor || content.children.contains(child.name)
        || anywhere.children.contains(child.name)
      {
        warnings += unknownParts(of: child)
      } else {
        warnings.append(.leftOut("\(child.cited) in \(element.cited)", at: child.position))
      }
    }
    return warnings
  }

  func isDecoration(_ name: String) -> Bool {
    guard let prefix = name.cut(at: ":")?.before else { return false }
    return Self.prefixesOfXML.contains(prefix) || editors.contains(prefix)
  }
}
