import FSMModel

/// A piece of HTML or XML.
///
/// A literal is taken as it is written, and any string that is interpolated into it is escaped, so
/// a user's text cannot become a tag by oversight. The initializers are the only other ways in.
struct Markup: Hashable {
  let source: String

  /// Takes text that is markup already, without escaping it.
  init(trusted source: some StringProtocol) {
    self.source = String(source)
  }

  /// Takes one of our pictures, without the XML declaration, which has no place inside a page.
  init(svg: String) {
    let root: String.Index = svg.firstRange(of: "<svg")?.lowerBound ?? svg.startIndex
    self.init(trusted: svg[root...])
  }

  static func + (left: Markup, right: Markup) -> Markup {
    Markup(trusted: left.source + right.source)
  }
}

extension Markup: ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var source: String = ""

    init(literalCapacity: Int, interpolationCount: Int) {
      source.reserveCapacity(literalCapacity)
    }

    mutating func appendLiteral(_ literal: String) {
      source += literal
    }

    mutating func appendInterpolation(_ text: String) {
      source += text.markup
    }

    mutating func appendInterpolation(_ number: Int) {
      source += String(number)
    }

    mutating func appendInterpolation(_ markup: Markup) {
      source += markup.source
    }
  }

  init(stringLiteral literal: String) {
    self.init(trusted: literal)
  }

  init(stringInterpolation interpolation: StringInterpolation) {
    self.init(trusted: interpolation.source)
  }
}

extension Sequence<Markup> {
  func joined(separator: Markup = "") -> Markup {
    Markup(trusted: map(\.source).joined(separator: separator.source))
  }

  /// The pieces, each on a line of its own.
  var joinedByLines: Markup { joined(separator: "\n") }
}

extension DefaultStringInterpolation {
  @available(*, deprecated, message: "the literal round this markup is taken for a String")
  mutating func appendInterpolation(_ markup: Markup) {
    appendInterpolation(markup.source)
  }
}
