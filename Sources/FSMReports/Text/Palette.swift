/// Colours text for a terminal, or leaves it plain.
struct Palette {
  /// The parameters of the terminal's "select graphic rendition" sequence.
  enum Style: Int {
    case plain = 0
    case bold = 1
    case faint = 2
    case red = 31
    case green = 32
    case yellow = 33
  }

  let usesColor: Bool

  func paint(_ text: String, _ styles: Style...) -> String {
    guard usesColor else { return text }
    return selecting(styles) + text + selecting([.plain])
  }

  private func selecting(_ styles: [Style]) -> String {
    let parameters: [String] = styles.map { String($0.rawValue) }
    return "\u{1B}[\(parameters.joined(separator: ";"))m"
  }
}
