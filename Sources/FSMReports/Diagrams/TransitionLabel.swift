import FSMModel

/// A space that neither wrapping nor Graphviz drops.
let noBreakSpace: Unicode.Scalar = "\u{A0}"

/// The shape of a label beside an arrow.
enum LabelShape {
  static let width: Int = 38
  static let mostLinesOfPart: Int = 3

  private static let indent: String = .init(repeating: Character(noBreakSpace), count: 3)

  /// A later line of a label, set in so that the lines read as one.
  static func continuation(_ line: String) -> String { indent + line }
}

extension Machine.Transition {
  /// The lines of its label, the way statecharts write it: `event [guard] / actions`.
  ///
  /// - Parameters:
  ///   - prefix: What goes before the event.
  ///   - tally: What goes after the event.
  ///   - showsStar: Whether a family of events is written `error.*` rather than `error`.
  func label(prefix: String = "", tally: String = "", showsStar: Bool = true) -> [String] {
    var parts: [String] = [prefix + eventLabel(showsStar: showsStar) + tally]
    if let test = condition.label {
      parts.append("[\(test)]")
    }
    if !actions.isEmpty {
      parts.append("/ " + actions.map(\.label).joined(separator: ", "))
    }

    // A long label breaks between its parts.
    let whole: String = parts.joined(separator: " ")
    let lines: [String] =
      whole.count <= LabelShape.width
      ? whole.wrapped(at: LabelShape.width)
      : parts.flatMap { $0.wrapped(at: LabelShape.width, lines: LabelShape.mostLinesOfPart) }
    return lines.prefix(1) + lines.dropFirst().map(LabelShape.continuation)
  }

  private func eventLabel(showsStar: Bool) -> String {
    if case .family(let name) = trigger, !showsStar { return name }
    return trigger.label
  }
}

extension Action {
  /// An output has no quotes round its name, which a picture does not need.
  fileprivate var label: String {
    switch self {
    case .assign: description
    case .raise, .branch: "\(keyword) \(description)"
    case .emit(let output) where output.arguments.isEmpty: output.name.text
    case .emit(let output): output.name.text + SignalTemplate.spell(output.arguments)
    }
  }
}
