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
}
