import FSMLanguage
import FSMModel

/// Writes the cells of a sheet. Text has quotes only where it would not read back without them.
package enum CellWriter {
  private static let nowhere: SourcePosition = .init(file: "")
  /// What readers, or the programs that show a sheet, would not keep as it is.
  private static let fragileScalars: String = "“”„\u{A0}\u{202F}\u{3000}"

  /// With no test, anything will do.
  package static func text(of test: CellTest?) -> String {
    guard let test else { return "-" }
    let list: String = test.alternatives.map(text(of:)).joined(separator: ", ")
    return test.isNegated ? "not(\(list))" : list
  }

  package static func text(ofOutput value: Value, inputs: [TypedName]) -> String {
    let parser = CellParser(dialect: .sheet(SheetNumerals()), inputs: inputs.map(\.name.text))
    return text(of: value) { (try? parser.value(in: $0)) == value }
  }

  static func heading(_ name: String, type: ValueType? = nil) -> String {
    let isPlain: Bool =
      name.first?.isLetter == true && name == name.withPlainSpaces && !name.contains(":")
      && isSturdy(name)
    let spelled: String = isPlain ? name : quoted(name)
    return type.map { "\(spelled): \(SpecWriter.text(of: $0))" } ?? spelled
  }

  private static func text(of alternative: CellTest.Alternative) -> String {
    switch alternative {
    case .equal(let value):
      // Whether text looks like arithmetic depends on the inputs, so any that might has quotes.
      let parser = CellParser(dialect: .sheet(SheetNumerals()))
      return text(of: value) { cell in
        (try? parser.test(in: cell)) == CellTest([alternative]) && !cell.text.contains(" - ")
          && !cell.text.contains { "+/".contains($0) }
      }
    case .range(let low?, let high?):
      let ends = "\(literal(low.value))..\(literal(high.value))"
      return (low.isClosed ? "[" : "(") + ends + (high.isClosed ? "]" : ")")
    case .range:
      return alternative.comparisons.map { "\($0.rawValue) \(literal($1))" }.joined()
    }
  }

  private static func text(of value: Value, readsBack: (LocatedText) -> Bool) -> String {
    guard let text = value.text, text.first?.isLetter == true, isSturdy(text),
      readsBack(LocatedText(text, at: nowhere))
    else { return literal(value) }
    return text
  }

  private static func literal(_ value: Value) -> String {
    value == .null ? "null" : value.text.map(quoted) ?? value.description
  }

  private static func isSturdy(_ text: String) -> Bool {
    quoted(text).dropFirst().dropLast() == text
  }

  /// Text as FEEL writes it.
  private static func quoted(_ text: String) -> String {
    let escaped: [String] = text.unicodeScalars.map { scalar in
      let plain = String(scalar)
      if scalar == "\"" || scalar == "\\" { return "\\" + plain }
      guard Spelling.printable(plain) != plain || fragileScalars.unicodeScalars.contains(scalar)
      else {
        return plain
      }
      return "\\u" + String(("000" + String(scalar.value, radix: 16)).suffix(4))
    }
    return "\"\(escaped.joined())\""
  }
}
