import FSMModel

extension [String] {
  /// These lines, one level further in.
  var nested: [String] { map { "  " + $0 } }
}

extension Action {
  /// The action with its keyword: `do n += 1`, `emit beep`.
  var wholeClause: String { "\(keyword) \(self)" }
}

extension StateTree.Node {
  /// Its children and its histories, in the order of the spec.
  var childrenAndHistories: [Int] { (histories + children).sorted() }
}
