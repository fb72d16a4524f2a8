/// A small generic machine with closures to run on entering and leaving each state.
@MainActor
package final class Workflow<State: Hashable, Event: Hashable> {
  package private(set) var state: State
  package var onEntry: [State: () -> Void] = [:]
  package var onExit: [State: () -> Void] = [:]
  private let transitions: [State: [Event: State]]

  package init(_ initial: State, _ transitions: [State: [Event: State]]) {
    self.state = initial
    self.transitions = transitions
  }

  package func fire(_ event: Event) -> Bool {
    guard let next = transitions[state]?[event] else { return false }

    onExit[state]?()
    state = next
    onEntry[next]?()
    return true
  }
}

/// An app's session. The main workflow exists only while the user is signed in.
@MainActor
package final class Session {
  package enum Status { case signedOut, signedIn }
  package enum Screen { case feed, profile, settings }
  package enum Action: CaseIterable { case signIn, signOut, showProfile, showSettings, showFeed }
  package enum Effect { case startSync, stopSync }

  package let outer: Workflow<Status, Action> = .init(
    .signedOut,
    [
      .signedOut: [.signIn: .signedIn],
      .signedIn: [.signOut: .signedOut],
    ]
  )
  package private(set) var main: Workflow<Screen, Action>?

  package init(
    perform: @escaping (Effect) -> Void,
    makeMain: @escaping @MainActor () -> Workflow<Screen, Action> = Session.mainWorkflow
  ) {
    outer.onEntry[.signedIn] = { [unowned self] in
      main = makeMain()
      perform(.startSync)
    }
    outer.onExit[.signedIn] = { [unowned self] in
      main = nil
      perform(.stopSync)
    }
  }

  package static func mainWorkflow() -> Workflow<Screen, Action> {
    Workflow(
      .feed,
      [
        .feed: [.showProfile: .profile],
        .profile: [.showSettings: .settings, .showFeed: .feed],
        .settings: [.showProfile: .profile],
      ]
    )
  }

  /// The main workflow is asked first.
  package func handle(_ action: Action) -> Bool {
    if let main, main.fire(action) { return true }
    return outer.fire(action)
  }
}
