import FSMRunner

extension Diagram {
  /// How something is drawn. Each look has a line of its own, so that none relies on colour alone.
  struct Look: Hashable {
    enum Line {
      case solid, dashed, dotted, double, heavy
    }

    /// Its class in the SVG.
    let name: String
    /// What the legend says of it.
    let meaning: String
    let tint: Tint
    let line: Line

    /// What stands for its line where there is none: in a table, or inside a state.
    var glyph: String {
      switch self {
      case .covered: "●"
      case .generated: "◐"
      case .uncovered: "○"
      case .failed: "✗"
      case .unexpected: "!"
      case .gap: "?"
      default: ""
      }
    }
  }

  /// The colour of lines and text, and a paler one to fill a shape with.
  ///
  /// Blue, amber and vermilion stay apart under each common colour blindness, and every ink is dark
  /// enough for text on white.
  struct Tint: Hashable {
    static let blue: Tint = .init(ink: "#0b5fa5", fill: "#e3f0fb")
    static let amber: Tint = .init(ink: "#9a6200", fill: "#fff3d6")
    static let vermilion: Tint = .init(ink: "#c4200c", fill: "#fde3de")
    static let purple: Tint = .init(ink: "#86198f", fill: "#f8e6fa")
    static let slate: Tint = .init(ink: "#39414b", fill: "#f4f6f8")
    static let grey: Tint = .init(ink: "#5f6670", fill: "#ffffff")
    static let lightGrey: Tint = .init(ink: "#6b7480", fill: "#ffffff")

    let ink: String
    let fill: String
  }
}

/// The looks of coverage.
extension Diagram.Look {
  static let covered: Self = .init(
    name: "covered", meaning: "scenario (× times)", tint: .blue, line: .solid)
  static let generated: Self = .init(
    name: "generated", meaning: "generated tests only", tint: .amber, line: .dashed)
  static let uncovered: Self = .init(
    name: "uncovered", meaning: "no test", tint: .grey, line: .dotted)
  static let failed: Self = .init(
    name: "failed", meaning: "failed", tint: .vermilion, line: .double)
  static let unexpected: Self = .init(
    name: "unexpected", meaning: "not in the spec", tint: .purple, line: .heavy)

  /// For what coverage does not count, and for a graph that was drawn without running anything.
  static let plain: Self = .init(
    name: "uncovered", meaning: "", tint: .slate, line: .solid)

  init(_ standing: Coverage.Standing) {
    switch standing {
    case .covered: self = .covered
    case .generated: self = .generated
    case .uncovered: self = .uncovered
    case .failed: self = .failed
    case .unexpected: self = .unexpected
    }
  }
}

extension [Diagram.Look] {
  static let ofCoverage: Self = [.covered, .generated, .uncovered, .failed, .unexpected]
}

/// The looks of a change.
extension Diagram.Look {
  static let unchanged: Self = .init(
    name: "unchanged", meaning: "unchanged", tint: .lightGrey, line: .solid)
  static let added: Self = .init(
    name: "added", meaning: "+ added", tint: .blue, line: .double)
  static let changed: Self = .init(
    name: "changed", meaning: "~ changed", tint: .amber, line: .heavy)
  static let removed: Self = .init(
    name: "removed", meaning: "− removed", tint: .vermilion, line: .dotted)
}
