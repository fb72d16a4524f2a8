/// A mention of a state: its name, after as many of its ancestors' names as the writer gave.
package struct StateReference: Sendable, CustomStringConvertible {
  package var path: [String]
  /// The state whose block holds the mention, which is searched first.
  package var scope: Int
  package var position: SourcePosition
  /// The state itself, where the reader already knows which is meant.
  package var known: Int?

  package init(
    _ path: [String],
    scope: Int = StateTree.root,
    known: Int? = nil,
    at position: SourcePosition
  ) {
    self.path = path
    self.scope = scope
    self.known = known
    self.position = position
  }

  package var description: String { Spelling.path(path) }
}
