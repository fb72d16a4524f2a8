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
  var guardLabel: String? { condition.label.map { "[\($0)]" } }

  var actionsLabel: String? {
    actions.isEmpty ? nil : "/ " + actions.map(\.label).joined(separator: ", ")
  }

  /// The lines of its label, the way statecharts write it: `event [guard] / actions`.
  ///
  /// - Parameters:
  ///   - prefix: What goes before the event.
  ///   - tally: What goes after the event.
  ///   - showsStar: Whether a family of events is written `error.*` rather than `error`.
  func label(
    _ detail: Diagram.Detail, prefix: String = "", tally: String = "", showsStar: Bool = true
  ) -> [String] {
    let event: String = prefix + eventLabel(showsStar: showsStar) + tally
    let rest: [String?] = detail == .overview ? [] : [guardLabel, actionsLabel]
    let parts: [String] = [event] + rest.compactMap(\.self)

    // A long label breaks between its parts.
    let whole: String = parts.joined(separator: " ")
    let lines: [String] = (whole.count <= LabelShape.width ? [whole] : parts).flatMap { part in
      detail == .whole
        ? part.wrappedWhole(at: LabelShape.width)
        : part.wrapped(at: LabelShape.width, lines: LabelShape.mostLinesOfPart)
    }
    return lines.prefix(1) + lines.dropFirst().map(LabelShape.continuation)
  }

  func eventLabel(showsStar: Bool) -> String {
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

extension Machine {
  /// A state's name, or what stands for the machine itself.
  func name(ofSource state: Int) -> String {
    state == StateTree.root ? "any state" : states.name(of: state)
  }

  /// Where every event matches by prefix, as in SCXML, saying so on each label would only be noise.
  var showsStar: Bool { events.contains { $0.origin == .external } }

  /// How much a picture of all of it can say.
  var fittingDetail: Diagram.Detail {
    let labels: Int = transitions.enumerated().count { $1.wildcard ?? $0 == $0 }
    return labels > Diagram.crowdedArrowCount ? .overview : .usual
  }
}
