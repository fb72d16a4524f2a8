import Foundation

/// An adapter whose closures belong to an actor. Running there saves two hops on every event.
package protocol IsolatedAdapter {
  var isolation: AdapterIsolation { get }
}

extension FSMAdapter {
  /// The actor on which this adapter's closures run, if it has one.
  var isolatingActor: (any Actor)? {
    (self as? any IsolatedAdapter)?.isolation.actor
  }
}

/// Where a ready-made adapter's closures were written, and so where they have to run.
///
/// The closures are not `Sendable`, so that they take on the actor around them. In a global's
/// initial value the compiler lets them use the main actor but reports no isolation, so there the
/// thread decides.
package struct AdapterIsolation: Sendable {
  let actor: (any Actor)?

  /// Takes the `#isolation` of the code that makes the adapter.
  package init(_ reported: (any Actor)?) {
    actor = reported ?? (Self.isOnMainQueue ? MainActor.shared : nil)
  }

  /// Does work on the actor, or where the caller is if there is none.
  func perform<Value>(_ work: @escaping () async -> Value) async -> Value {
    guard let actor else { return await work() }
    return await run(on: actor, work)
  }

  /// The same, for work that can throw.
  func perform<Value>(_ work: @escaping () async throws -> Value) async throws -> Value {
    guard let actor else { return try await work() }

    let result: Result<Value, any Error> = await run(on: actor) {
      do {
        return .success(try await work())
      } catch {
        return .failure(error)
      }
    }
    return try result.get()
  }

  /// The main queue is not always served by the main thread, so both are asked.
  private static var isOnMainQueue: Bool {
    Thread.isMainThread || DispatchQueue.getSpecific(key: mainQueueKey) == true
  }

  private static let mainQueueKey: DispatchSpecificKey<Bool> = {
    let key = DispatchSpecificKey<Bool>()
    DispatchQueue.main.setSpecific(key: key, value: true)
    return key
  }()
}
