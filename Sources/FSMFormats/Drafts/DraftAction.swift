/// Something that a transition or a state does, as another format says it.
enum DraftAction: Equatable {
  /// A statement, to be translated if it can be.
  case script(String)
  case output(String)
  case raise(String)
  /// Actions that depend on a condition, to be translated if it can be.
  case branch(String, then: [DraftAction], otherwise: [DraftAction])
}

extension [DraftAction] {
  /// The statements, those in branches included.
  var scripts: [String] {
    flatMap { action -> [String] in
      switch action {
      case .script(let text): [text]
      case .branch(_, let then, let otherwise): (then + otherwise).scripts
      case .output, .raise: []
      }
    }
  }
}
