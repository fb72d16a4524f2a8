/// An adapter that may be able to send an event and observe the result with no suspension, which
/// is several times as fast.
package protocol SynchronousAdapter {
  /// `nil` if one of its closures has to be awaited.
  func makeSynchronousPath() -> (any SynchronousPath)?
}

/// Gives the replies that an adapter's `send` and `observe` would, without suspending.
package protocol SynchronousPath: AnyObject {
  /// `nil` if this is not an instance of the adapter.
  func sender(to instance: Any) -> SynchronousSender?
}

/// Sends one instance the event at an index of `events`. It must be called on the adapter's actor.
package typealias SynchronousSender = (_ eventIndex: Int) throws -> MachineReply
