import FSMModel

/// A comment or a statement from a file, with the place to report its faults at.
struct LocatedText {
  var text: String
  var position: SourcePosition

  init(_ text: some StringProtocol, at position: SourcePosition) {
    self.text = String(text)
    self.position = position
  }
}
