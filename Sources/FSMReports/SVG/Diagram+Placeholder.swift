extension Diagram {
  private static let firstBaseline: Int = 28
  private static let lineHeight: Int = 22

  /// Stands in for a picture that could not be laid out, so that an earlier run's is not left
  /// looking current.
  package func placeholder(because cause: String) -> String {
    let lines: [String] = [title] + subtitles + ["The graph could not be drawn: \(cause)"]
    let texts: [Markup] = lines.enumerated().map { row, line in
      let baseline: Int = Self.firstBaseline + row * Self.lineHeight
      return
        #"<text x="16" y="\#(baseline)" font-family="sans-serif" font-size="13">\#(line)</text>"#
    }

    let picture: Markup = """
      \(Markup(trusted: Layout.signature))
      <svg xmlns="http://www.w3.org/2000/svg" width="800" height="140" viewBox="0 0 800 140">\
      <rect width="800" height="140" fill="white"/>\
      \(texts.joined())\
      </svg>

      """
    return picture.source
  }
}
