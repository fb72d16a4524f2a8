/// Something that a transition or a state does, as another format says it.
enum DraftAction: Equatable {
  /// A statement, to be translated if it can be.
  case script(String)
  case output(String)
  case raise(String)
}
