import FSMModel

/// What sets off an arrow of a draft.
enum DraftTrigger: Hashable {
  case written(Trigger)
  /// A state's completion. Its event can be named only at the end, when the state's unique name is
  /// known.
  case completion(of: Int)

  static let auto: DraftTrigger = .written(.auto)

  static func event(_ name: String) -> DraftTrigger { .written(.event(name)) }

  func resolved(in outline: StateOutline) -> Trigger {
    switch self {
    case .written(let trigger):
      return trigger
    case .completion(let state):
      let name: String = outline.uniquePath(of: state).joined(separator: ".")
      return .event(StateTree.donePrefix + name)
    }
  }
}
