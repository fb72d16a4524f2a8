/// A name, with the place where it was written.
package struct Name: Hashable, Sendable {
  package var text: String
  package var position: SourcePosition

  package init(_ text: String, at position: SourcePosition) {
    self.text = text
    self.position = position
  }

  /// The name as a message gives it.
  package var cited: String { Spelling.cited(text) }
}
