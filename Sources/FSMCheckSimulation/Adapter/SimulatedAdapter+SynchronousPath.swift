import FSMCheck

extension SimulatedAdapter: SynchronousAdapter {
  package func makeSynchronousPath() -> (any SynchronousPath)? {
    Path(self)
  }

  /// A simulation never suspends, so a caller that is on the main actor has nothing to await.
  private final class Path: SynchronousPath, @unchecked Sendable {
    private let events: [Event]
    private let writer: ReplyWriter<State>

    init(_ adapter: SimulatedAdapter) {
      events = adapter.events
      writer = ReplyWriter(
        naming: adapter.specNames, showsOwnData: adapter.behaviour.readData != nil)
    }

    func sender(to instance: Any) -> SynchronousSender? {
      guard let instance = instance as? Instance else { return nil }
      return { index in
        try MainActor.assumeIsolated { try instance.reply(to: self.events[index], by: self.writer) }
      }
    }
  }
}
