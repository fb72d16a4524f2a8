import FSMModel

/// A picture that needs no layout engine. Its text is in a font whose letters are all as wide, so
/// that how much room a line takes is known without the font.
struct Canvas {
  struct Box {
    var x: Int
    var y: Int
    var width: Int
    var height: Int
  }

  static let margin: Int = 16
  static let lineHeight: Int = 16

  private static let fonts: String = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
  /// A little more than any of those fonts needs at 12 pixels.
  private static let cellWidth: Double = 7.3
  private static let ascent: Int = 12
  private static let headingWidth: Int = 110

  private let title: String
  private var parts: [Markup] = []
  private var right: Int = 0
  /// The lowest point that anything reaches.
  private(set) var bottom: Int = margin

  /// Starts with a heading.
  init(title: String, subtitles: [String]) {
    self.title = title
    writeLine(title, isBold: true)
    for subtitle in subtitles {
      writeLine(subtitle, color: NeutralColor.softText)
    }
  }

  static func width(of lines: [String]) -> Int {
    let cells: Int = lines.map { Spelling.printable($0).cellCount }.max() ?? 0
    return Int((Double(cells) * cellWidth).rounded(.up))
  }

  mutating func write(
    _ lines: [String], x: Int, y: Int, color: String = NeutralColor.text, isBold: Bool = false
  ) {
    let weight: Markup = isBold ? #" font-weight="bold""# : ""
    for (row, line) in lines.enumerated() {
      let baseline: Int = y + row * Self.lineHeight + Self.ascent

      // Some viewers trim spaces, so an indent becomes an offset.
      let indent = String(line.unicodeScalars.prefix { $0 == noBreakSpace })
      let text: String = Spelling.printable(String(line.unicodeScalars.drop { $0 == noBreakSpace }))
      let left: Int = x + Self.width(of: [indent])
      parts.append(
        #"<text x="\#(left)" y="\#(baseline)" fill="\#(color)"\#(weight)>\#(text)</text>"#)
    }
    reach(Box(x: x, y: y, width: Self.width(of: lines), height: lines.count * Self.lineHeight))
  }

  /// Writes below all that is there.
  mutating func writeLine(_ text: String, color: String = NeutralColor.text, isBold: Bool = false) {
    let lines: [String] = text.wrapped(at: Self.headingWidth)
    write(lines, x: Self.margin, y: bottom + 2, color: color, isBold: isBold)
  }

  mutating func draw(_ box: Box, fill: String, outline: String = "none", isDashed: Bool = false) {
    let dashes: Markup = isDashed ? #" stroke-dasharray="4 3""# : ""
    parts.append(
      """
      <rect x="\(box.x)" y="\(box.y)" width="\(box.width)" height="\(box.height)" \
      fill="\(fill)" stroke="\(outline)"\(dashes)/>
      """)
    reach(box)
  }

  /// Puts what `content` draws into a group.
  mutating func group(class name: String, tooltip: [String], _ content: (inout Canvas) -> Void) {
    let title: Markup = tooltip.isEmpty ? "" : "<title>\(tooltip.asTooltip)</title>"
    parts.append(#"<g class="\#(name)">\#(title)"#)
    content(&self)
    parts.append("</g>")
  }

  var svg: String {
    let width: Int = right + Self.margin
    let height: Int = bottom + Self.margin
    let document: Markup = """
      <?xml version="1.0" encoding="UTF-8"?>
      \(Markup(trusted: Layout.signature))
      <svg xmlns="http://www.w3.org/2000/svg" width="\(width)" height="\(height)" \
      viewBox="0 0 \(width) \(height)" font-family="\(Self.fonts)" font-size="12">
      <title>\(title)</title>
      <rect width="\(width)" height="\(height)" fill="white"/>
      \(parts.joinedByLines)
      </svg>

      """
    return document.source
  }

  private mutating func reach(_ box: Box) {
    right = max(right, box.x + box.width)
    bottom = max(bottom, box.y + box.height)
  }
}
