/// Splits Graphviz's SVG into tags and the text between them. Comments and declarations are
/// skipped, and nothing is unescaped.
///
/// It works on bytes, since a combining mark at the start of a label would otherwise make one
/// character with the `>` before it.
struct SVGTokenizer: Sequence, IteratorProtocol {
  enum Token {
    /// An element with nothing in it yet.
    case start(SVGElement)
    /// An element that closes itself.
    case empty(SVGElement)
    case end
    case text(Substring)
  }

  private var rest: Substring.UTF8View

  init(_ svg: String) {
    rest = svg[...].utf8
  }

  mutating func next() -> Token? {
    skipCommentsAndDeclarations()
    guard !rest.isEmpty else { return nil }

    if take("</") {
      skip(past: ">")
      return .end
    }
    if take("<") {
      return tag()
    }
    return .text(take { $0 != UInt8(ascii: "<") })
  }

  private mutating func skipCommentsAndDeclarations() {
    while true {
      if take("<!--") {
        skip(past: "-->")
      } else if take("<!") || take("<?") {
        skip(past: ">")
      } else {
        return
      }
    }
  }

  /// Reads what follows the `<` of a start tag.
  private mutating func tag() -> Token {
    var element = SVGElement(name: take(while: \.isInName))
    while let attribute = attribute() {
      element.attributes.append(attribute)
    }

    let closesItself: Bool = take("/")
    skip(past: ">")
    return closesItself ? .empty(element) : .start(element)
  }

  private mutating func attribute() -> SVGElement.Attribute? {
    let space: Substring = take(while: \.isSpace)
    let name: Substring = take(while: \.isInName)
    guard take("=\"") else { return nil }

    let value: Substring = take { $0 != UInt8(ascii: "\"") }
    skip(past: "\"")
    return SVGElement.Attribute(spaceBefore: space, name: name, value: value)
  }

  // MARK: Bytes

  /// Moves past this text, if it comes next.
  private mutating func take(_ text: String) -> Bool {
    guard rest.starts(with: text.utf8) else { return false }
    rest = rest.dropFirst(text.utf8.count)
    return true
  }

  private mutating func take(while isWanted: (UInt8) -> Bool) -> Substring {
    let taken: Substring.UTF8View = rest.prefix(while: isWanted)
    rest = rest[taken.endIndex...]
    return Substring(taken)
  }

  private mutating func skip(past text: String) {
    while !rest.isEmpty, !take(text) {
      rest = rest.dropFirst()
    }
  }
}

extension UInt8 {
  fileprivate var isSpace: Bool { self <= UInt8(ascii: " ") }

  fileprivate var isInName: Bool {
    switch Unicode.Scalar(self) {
    case "=", "/", ">": false
    default: !isSpace
    }
  }
}
