import Foundation

/// Where a ready-made adapter's closures were written, and so where they have to run.
///
/// The closures are not `Sendable`, so that they take on the actor around them. In a global's initial value
/// the compiler lets them use the main actor but reports no isolation, so there the thread decides.
struct Home: Sendable {
  private static let mainQueueKey: DispatchSpecificKey<Bool> = {
    let key: DispatchSpecificKey<Bool> = DispatchSpecificKey()
    DispatchQueue.main.setSpecific(key: key, value: true)
    return key
  }()

  let actor: (any Actor)?

  init(_ isolation: (any Actor)?) {
    let isOnMain: Bool =
      Thread.isMainThread || DispatchQueue.getSpecific(key: Self.mainQueueKey) == true
    actor = isolation ?? (isOnMain ? MainActor.shared : nil)
  }

  func callAsFunction<Value>(_ work: @escaping () async -> Value) async -> Value {
    actor == nil ? await work() : await run(on: actor, work)
  }

  func callAsFunction<Value>(_ work: @escaping () async throws -> Value) async throws -> Value {
    guard actor != nil else { return try await work() }
    let result: Result<Value, any Error> = await run(on: actor) {
      do { return .success(try await work()) } catch { return .failure(error) }
    }
    return try result.get()
  }
}
