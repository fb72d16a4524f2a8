/// Carries the user's values, which need not be `Sendable`, between calls made one at a time.
package struct Serialized<Value>: @unchecked Sendable {
  package var value: Value

  package init(_ value: Value) {
    self.value = value
  }
}

/// Runs `work` on an actor, or with none on the shared pool.
package func run<Value>(
  on actor: (any Actor)?, _ work: @escaping () async -> Value
) async -> Value {
  await hop(to: actor, Serialized(work)).value
}

private func hop<Value>(
  to actor: isolated (any Actor)?, _ work: Serialized<() async -> Value>
) async -> Serialized<Value> {
  // Swift 6.3 leaves out the hop into a function that does nothing before its first `await`.
  actor?.preconditionIsolated()
  return Serialized(await work.value())
}
