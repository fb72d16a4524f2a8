import Foundation

/// Carries the user's values, which need not be `Sendable`, between calls that are made one at a time.
package struct Serialized<Value>: @unchecked Sendable {
  package var value: Value

  package init(_ value: Value) { self.value = value }
}

/// Runs `work` on an actor, or with none on the shared pool.
package func run<Value>(on actor: (any Actor)?, _ work: @escaping () async -> Value) async -> Value {
  func hop(_: isolated (any Actor)?, _ work: Serialized<() async -> Value>) async -> Serialized<Value> {
    Serialized(await work.value())
  }
  return await hop(actor, Serialized(work)).value
}
