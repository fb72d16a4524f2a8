/// The markup of PlantUML's labels and descriptions.
enum Creole {
  private static let tags: Set<String> = [
    "b", "back", "color", "font", "i", "s", "size", "sub", "sup", "u",
  ]
  /// A `<` with no `>` within this many characters is a sign, as in a guard.
  private static let longestTag: Int = 80

  /// The text without its markup, and with its line breaks as newlines.
  static func plainText(_ marked: Substring) -> Substring {
    var rest: Substring = marked
    var plain: Substring = ""
    while let next = rest.popFirst() {
      if next == "<", let after = afterTag(in: rest) {
        rest = after
      } else if next == "\\", let code = rest.first, "nlr".contains(code) {
        rest.removeFirst()
        plain.append("\n")
      } else if next == "*", rest.first == "*" {
        rest.removeFirst()
      } else {
        plain.append(next)
      }
    }
    return plain
  }

  /// The text with each `[[address{tooltip} label]]` as its label alone.
  static func withoutLinks(_ marked: Substring) -> Substring {
    var rest: Substring = marked
    var plain: Substring = ""

    while let open = rest.firstRange(of: "[["),
      let close = rest[open.upperBound...].firstRange(of: "]]")
    {
      var link: Substring = rest[open.upperBound..<close.lowerBound]
      link.skip { $0 != " " && $0 != "{" }
      if link.first == "{" { link = link.drop { $0 != "}" }.dropFirst() }

      // Before the colon of a statement, even a link's label is decoration.
      plain += rest[..<open.lowerBound]
      if plain.contains(":") { plain += link.trimmed }
      rest = rest[close.upperBound...]
    }
    return (plain + rest).trimmed
  }

  /// What follows the tag, if `text`, which comes after a `<`, starts with one.
  private static func afterTag(in text: Substring) -> Substring? {
    // An entity, which would otherwise pass for the tag that underlines.
    guard !text.hasPrefix("U+") else { return nil }

    let name: String = text.drop { $0 == "/" }.prefix(while: \.isLetter).lowercased()
    guard tags.contains(name), let close = text.prefix(longestTag).firstIndex(of: ">") else {
      return nil
    }
    return text[close...].dropFirst()
  }
}
