/// Breaks a long line of generated code where a person would: between tests, between the patterns
/// of a case, or inside its longest brackets.
struct LineBreaker {
  static let width: Int = 100

  /// A character that is outside any string literal.
  private struct Mark {
    let index: String.Index
    /// How many brackets are round it. A bracket is not round itself.
    let depth: Int
  }

  private let text: Substring
  private let indent: String
  private let marks: [Mark]

  static func lines(of line: String) -> [String] {
    guard line.utf8.count > width else { return [line] }
    let indent: Substring = line.prefix { $0 == " " }
    return LineBreaker(line.dropFirst(indent.count), indent: String(indent)).lines
  }

  private init(_ text: Substring, indent: String) {
    self.text = text
    self.indent = indent
    marks = Self.marks(in: text)
  }

  private var lines: [String] {
    let whole: String = indent + text
    guard whole.unicodeScalars.count > Self.width, !text.hasPrefix("//") else { return [whole] }
    return broken(before: " || ") ?? broken(before: " && ") ?? filled ?? opened ?? [whole]
  }

  /// One operand a line.
  private func broken(before symbol: String) -> [String]? {
    let parts: [Substring] = parts(before: symbol)
    guard parts.count > 1 else { return nil }

    let later: [String] = parts.dropFirst().flatMap { lines(of: $0.dropFirst(), deeper: true) }
    return lines(of: parts[0], deeper: false) + later
  }

  /// As many items of a list as fit on each line.
  private var filled: [String]? {
    let items: [Substring] = parts(before: ", ")
    guard items.count > 1 else { return nil }

    let laterIndent: String = text.hasPrefix("case ") ? indent + "  " : indent
    var rows: [String] = [indent + items[0]]
    for item in items.dropFirst() {
      if rows[rows.count - 1].unicodeScalars.count + item.unicodeScalars.count < Self.width {
        rows[rows.count - 1] += item
      } else {
        rows[rows.count - 1] += ","
        rows.append(laterIndent + item.unicodeScalars.dropFirst(2).text)
      }
    }
    return rows
  }

  /// What is inside the longest brackets, on lines of its own.
  private var opened: [String]? {
    let scalars: Substring.UnicodeScalarView = text.unicodeScalars
    let outermost: [String.Index] = marks.filter { $0.depth == 0 }.map(\.index)
    let insides: [Range<String.Index>] = zip(outermost, outermost.dropFirst())
      .filter { scalars[$0.0].opens }
      .map { scalars.index(after: $0)..<$1 }
    guard let inside = insides.max(by: { scalars[$0].count < scalars[$1].count }), !inside.isEmpty
    else { return nil }

    let head: String = indent + scalars[..<inside.lowerBound].text
    let tail: [String] = [indent + scalars[inside.upperBound...].text]
    return [head] + lines(of: scalars[inside].text.trimmed, deeper: true) + tail
  }

  private func lines(of part: Substring, deeper: Bool) -> [String] {
    LineBreaker(part, indent: deeper ? indent + "  " : indent).lines
  }

  /// The text cut before each separator that is outside all brackets.
  private func parts(before separator: String) -> [Substring] {
    let scalars: Substring.UnicodeScalarView = text.unicodeScalars
    let cuts: [String.Index] = marks.filter { $0.depth == 0 }.map(\.index).filter { index in
      scalars[index...].starts(with: separator.unicodeScalars)
    }
    return zip([scalars.startIndex] + cuts, cuts + [scalars.endIndex]).map { scalars[$0..<$1].text }
  }

  private static func marks(in text: Substring) -> [Mark] {
    var marks: [Mark] = []
    var depth = 0
    var isInLiteral = false
    var isEscaped = false

    for (index, scalar) in zip(text.unicodeScalars.indices, text.unicodeScalars) {
      if isInLiteral {
        isInLiteral = isEscaped || scalar != "\""
        isEscaped = !isEscaped && scalar == "\\"
        continue
      }
      if scalar.closes { depth -= 1 }
      marks.append(Mark(index: index, depth: depth))
      if scalar.opens { depth += 1 }
      isInLiteral = scalar == "\""
    }
    return marks
  }
}

extension Unicode.Scalar {
  fileprivate var opens: Bool { self == "(" || self == "[" || self == "{" }
  fileprivate var closes: Bool { self == ")" || self == "]" || self == "}" }
}

extension Substring.UnicodeScalarView {
  fileprivate var text: Substring { Substring(self) }
}

extension Substring {
  /// Without the spaces that stand inside braces.
  fileprivate var trimmed: Substring {
    let start: Substring.UnicodeScalarView = unicodeScalars.drop { $0 == " " }
    return (start.last == " " ? start.dropLast() : start).text
  }
}
