import FSMModel

/// Where things stand in a DOT file, which Graphviz does not keep. This also bounds the nesting before Graphviz sees it.
struct DOTLines {
  private(set) var firstMentions: [String: Int] = [:]
  private(set) var arrows: [Int] = []
  private(set) var annotations: [(text: String, line: Int)] = []
  /// The text, with what word processors make of arrows, quotes and spaces put back outside its strings.
  private(set) var text: String = ""

  init(_ source: String, _ context: ImportContext) throws(Finding) {
    let plain: [Unicode.Scalar: String] = ["\u{A0}": " ", "→": "->"]
    var rest: Substring.UnicodeScalarView = source[...].unicodeScalars
    var (line, depth): (Int, Int) = (1, 0)
    func consume(_ count: Int) -> String {
      let taken = String(rest.prefix(count))
      (rest, line) = (rest.dropFirst(count), line + taken.utf8.count { $0 == 10 })
      text += taken
      return taken
    }
    while let first = rest.first {
      let second: Unicode.Scalar? = rest.dropFirst().first
      if first == "/" && second == "/" || first == "#" {
        let comment: String = consume(rest.prefix { $0 != "\n" }.count)
        if comment.hasPrefix("// fsm:") {
          annotations.append((String(comment.dropFirst(7).trimmed), line))
        }
      } else if first == "/", second == "*" {
        _ = consume(2)
        _ = consume(zip(rest, rest.dropFirst()).prefix { $0 != ("*", "/") }.count + 2)
      } else if first == "\"" || first == "“" {
        var isEscaped = false
        (rest, text) = (rest.dropFirst(), text + "\"")
        let body: String = consume(
          rest.prefix { scalar in
            defer { isEscaped = scalar == "\\" && !isEscaped }
            return isEscaped || scalar != (first == "\"" ? "\"" : "”")
          }.count)
        if rest.popFirst() != nil { text += "\"" }
        if body.utf8.count < 200, firstMentions[body] == nil { firstMentions[body] = line }
      } else if first == "<" {
        var open = 0
        _ = consume(
          rest.prefix { scalar in
            open += scalar == "<" ? 1 : scalar == ">" ? -1 : 0
            return open > 0
          }.count + 1)
      } else if let replacement = plain[first] {
        if first == "→" { arrows.append(line) }
        (rest, text) = (rest.dropFirst(), text + replacement)
      } else if Spelling.continuesName(first) {
        let word: String = consume(rest.prefix(while: Spelling.continuesName).count)
        if firstMentions[word] == nil { firstMentions[word] = line }
      } else {
        if first == "-", second == ">" { arrows.append(line) }
        depth +=
          "{[(".unicodeScalars.contains(first) ? 1 : "}])".unicodeScalars.contains(first) ? -1 : 0
        guard depth <= Limits.nesting + 2 else { throw .tooDeep(at: context.position(line: line)) }
        _ = consume(1)
      }
    }
  }
}
