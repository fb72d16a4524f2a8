import FSMModel

/// An element of an XML document.
struct XMLElement {
  var name: String
  var position: SourcePosition
  var attributes: [String: String] = [:]
  var children: [XMLElement] = []
  /// All the text directly inside it.
  var text: String = ""

  subscript(attribute: String) -> String? { attributes[attribute] }

  /// What comes before the colon of its name, if it has one.
  var prefix: Substring? { name.cut(at: ":")?.before }

  /// `<name>`, inside a sentence.
  var cited: String { Spelling.cited("<\(name)>") }

  func child(_ name: String) -> XMLElement? { children.first { $0.name == name } }

  func children(_ name: String) -> [XMLElement] { children.filter { $0.name == name } }

  /// A document's root, in which only the elements of other namespaces still have a prefix.
  var withoutOwnPrefixes: XMLElement {
    let namespace: String? = self[prefix.map { "xmlns:\($0)" } ?? "xmlns"]
    let aliases: [Substring] = attributes.filter { $0.value == namespace }.keys.compactMap {
      $0.after(prefix: "xmlns:")
    }
    return dropping(prefixes: Set(aliases + [prefix ?? ""]))
  }

  private func dropping(prefixes: Set<Substring>) -> XMLElement {
    var plain: XMLElement = self
    if let (prefix, local) = name.cut(at: ":"), prefixes.contains(prefix) {
      plain.name = String(local)
    }
    plain.children = children.map { $0.dropping(prefixes: prefixes) }
    return plain
  }
}
