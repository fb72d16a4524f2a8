import FSMModel

struct XMLScanner {
  let bytes: [UInt8]
  let context: ImportContext
  var index: Int = 0
  var line: Int = 1
  var lineStart: Int = 0
  var comments: [(text: String, position: SourcePosition)] = []

  var position: SourcePosition { context.position(line: line, column: index - lineStart + 1) }

  func error(_ cause: String) -> Finding {
    Finding(
      .syntax,
      "not valid XML: " + (index < bytes.count ? cause : "the file ends too early (\(cause))"),
      at: position)
  }

  func starts(_ text: String) -> Bool { bytes[index...].starts(with: text.utf8) }

  mutating func take(_ text: String) -> Bool {
    guard starts(text) else { return false }
    index += text.utf8.count
    return true
  }

  mutating func read(until isEnd: (XMLScanner) -> Bool) -> String {
    let start: Int = index
    while index < bytes.count, !isEnd(self) {
      index += 1
      if bytes[index - 1] == 10 { (line, lineStart) = (line + 1, index) }
    }
    return String(decoding: bytes[start..<index], as: UTF8.self)
  }

  mutating func read(through end: String) throws(Finding) -> String {
    let text: String = read { $0.bytes[$0.index] == end.utf8.first && $0.starts(end) }
    guard take(end) else { throw error("expected '\(end)'") }
    return text
  }

  mutating func skipSpace() {
    repeat { _ = read { $0.bytes[$0.index] > 32 } } while take("\u{A0}")
  }

  mutating func name() -> String {
    read {
      $0.bytes[$0.index] <= 32 || "<>/=\"'".utf8.contains($0.bytes[$0.index]) || $0.starts("\u{A0}")
    }
  }

  /// Takes a comment or a processing instruction, if one is next.
  mutating func takeAside() throws(Finding) -> Bool {
    let start: SourcePosition = position
    if take("<!--") {
      comments.append((try read(through: "-->"), start))
    } else if take("<?") {
      _ = try read(through: "?>")
    } else {
      return false
    }
    return true
  }

  mutating func skipProlog() throws(Finding) {
    while true {
      skipSpace()
      if take("<!DOCTYPE") {
        _ = read { $0.starts("[") || $0.starts(">") }
        if take("[") { _ = try read(through: "]") }
        _ = try read(through: ">")
      } else if try !takeAside() {
        return
      }
    }
  }

  mutating func element(depth: Int) throws(Finding) -> XMLElement {
    guard depth <= Limits.nesting + 5 else { throw .tooDeep(at: position) }
    var result = XMLElement(name: "", position: position)
    index += 1
    result.name = name()
    guard !result.name.isEmpty else { throw error("expected an element's name") }
    while true {
      skipSpace()
      if take("/>") { return result }
      if take(">") { break }
      let key: String = name()
      skipSpace()
      guard !key.isEmpty, take("=") else { throw error("expected an attribute or '>'") }
      skipSpace()
      guard let quote = [("\"", "\""), ("'", "'"), ("“", "”")].first(where: { take($0.0) }) else {
        throw error("expected a value in quotes")
      }
      guard result.attributes.updateValue(try decoded(read(through: quote.1)), forKey: key) == nil
      else {
        throw error("\(Spelling.cited(key)) is given twice")
      }
    }
    while !take("</") {
      guard index < bytes.count else {
        throw error(
          "<\(Spelling.clipped(result.name, to: 60))> on line \(result.position.line) is never closed"
        )
      }
      if take("<![CDATA[") {
        result.text += try read(through: "]]>")
      } else if try takeAside() {
        continue
      } else if starts("<") {
        result.children.append(try element(depth: depth + 1))
      } else {
        result.text += try decoded(read { $0.bytes[$0.index] == UInt8(ascii: "<") })
      }
    }
    guard name() == result.name else {
      throw error(
        "expected the end of <\(Spelling.clipped(result.name, to: 60))> from line \(result.position.line)"
      )
    }
    skipSpace()
    guard take(">") else { throw error("expected '>'") }
    return result
  }

  private func decoded(_ text: String) throws(Finding) -> String {
    guard text.utf8.contains(UInt8(ascii: "&")) else { return text }
    for reference in text.split(separator: "&", omittingEmptySubsequences: false).dropFirst() {
      let name: Substring = reference.prefix(while: { $0.isLetter || $0.isNumber })
      guard !name.isEmpty, reference.dropFirst(name.count).first == ";",
        !["amp", "lt", "gt", "quot", "apos"].contains(name)
      else { continue }
      throw Finding(
        .unsupported,
        "the entity \(Spelling.cited("&\(name);")) is not one of XML's own, and no other is ever resolved",
        at: position
      )
    }
    return Entities.html.decode(text)
  }
}
