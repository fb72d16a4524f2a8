import FSMModel

/// An element of Graphviz's SVG. Its values and text are still escaped, as Graphviz wrote them.
struct SVGElement {
  struct Attribute {
    /// Kept so that a tag that is not edited is written as it was read.
    var spaceBefore: Substring = " "
    let name: Substring
    var value: Substring
  }

  let name: Substring
  var attributes: [Attribute] = []
  var children: [SVGElement] = []
  /// What it holds, if not other elements. One that closes itself has none.
  var text: Substring?

  /// An attribute's value. A new attribute goes last.
  subscript(attribute: Substring) -> Substring? {
    get {
      attributes.first { $0.name == attribute }?.value
    }
    set {
      guard let newValue else { return attributes.removeAll { $0.name == attribute } }
      if let index = attributes.firstIndex(where: { $0.name == attribute }) {
        attributes[index].value = newValue
      } else {
        attributes.append(Attribute(name: attribute, value: newValue))
      }
    }
  }

  /// The element, with each child on a line of its own.
  var markup: Markup {
    guard children.isEmpty else { return markup(holding: children.map(\.markup)) }
    guard let text else { return Markup(trusted: "<\(nameAndAttributes)/>") }
    return Markup(trusted: "<\(nameAndAttributes)>\(text)</\(name)>")
  }

  /// The element with other lines in place of its children.
  func markup(holding content: [Markup]) -> Markup {
    let start = Markup(trusted: "<\(nameAndAttributes)>")
    let end = Markup(trusted: "</\(name)>")
    return ([start] + content + [end]).joinedByLines
  }

  private var nameAndAttributes: String {
    attributes.reduce(into: String(name)) { tag, attribute in
      tag += "\(attribute.spaceBefore)\(attribute.name)=\"\(attribute.value)\""
    }
  }
}

extension SVGElement {
  /// Reads a document's root. Fails if it is never closed, or nests as no picture of ours does.
  init?(parsing svg: String) {
    // The elements that are not closed yet, outermost first.
    var open: [SVGElement] = []

    for token in SVGTokenizer(svg) {
      switch token {
      case .start where open.count > Limits.nesting:
        return nil
      case .start(var element):
        element.text = ""
        open.append(element)
      case .empty(let element) where !open.isEmpty:
        open[open.count - 1].children.append(element)
      case .text(let text) where !open.isEmpty:
        open[open.count - 1].text = text
      case .end where open.count > 1:
        let element: SVGElement = open.removeLast()
        open[open.count - 1].children.append(element)
      case .end where open.count == 1:
        self = open[0]
        return
      case .empty, .text, .end:
        continue
      }
    }
    return nil
  }
}
