import FSMModel

/// Rows of cells from CSV or Markdown. The first has the headings.
struct Sheet {
  typealias Row = [LocatedText]

  var headings: Row
  var rows: [Row]
  /// Whether its cells are separated by semicolons or tabs.
  var avoidsCommas: Bool = false
  /// Where a row stands that a blank line cuts off from the others.
  var strayRow: SourcePosition?

  /// Whether an arrow before a heading, or a policy, shows that it is a decision table.
  var isMarked: Bool { headings.marksOutputs || hasPolicy }

  /// Whether both do.
  var isFullyMarked: Bool { headings.marksOutputs && hasPolicy }

  private var hasPolicy: Bool {
    guard case .labels(policy: _?) = try? RowLabels(of: self).kind else { return false }
    return true
  }
}

extension TableCandidate {
  /// With no name, it takes its file's.
  init(_ sheet: Sheet, name: String?, _ context: ImportContext) {
    let position: SourcePosition = sheet.headings.first?.position ?? context.startOfFile
    self.init(
      name: Name(name ?? context.defaultName, at: position),
      outputs: (try? SheetReader(sheet, context).outputNames) ?? [],
      read: { try SheetReader(sheet, context).table() })
  }
}

extension [LocatedText] {
  var filledCount: Int { count { !$0.text.isEmpty } }

  var marksOutputs: Bool { contains { $0.text.afterArrow != nil } }
}

extension String {
  private static let arrows: [String] = ["->", "-->", "=>", "→", "⟶", "⇒", "➔", "–>", "—>"]

  /// What follows the arrow that marks an output's heading.
  var afterArrow: Substring? {
    Self.arrows.lazy.compactMap { after(prefix: $0)?.trimmed }.first
  }
}
