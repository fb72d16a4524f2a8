import FSMCheck
import FSMModel

/// Runs checks against an implementation in this process, so that cancelling the caller ends them.
enum InProcess {
  /// How long cancelled work may take to stop by itself, and so to say what it had found.
  private static let grace: Duration = .seconds(1)

  /// Calls `work` with a connection to the server, on the server's actor.
  ///
  /// An implementation may be stuck where cancellation does not reach it: in a loop, or on a
  /// continuation that is never resumed. Then it is left behind, and this throws where it was.
  static func run<Value>(
    on server: any RequestServer, subject: String, recordsIn folder: String?,
    _ work: @escaping (any Connection) async -> Value
  ) async throws(Finding) -> Value {
    let journal = try Journal(subject: subject, folder: folder)
    let value: Value? = await unlessStuck {
      await FSMCheck.run(on: server.isolation) {
        let value: Value = await work(InProcessConnection(server, journal: journal))
        await server.finish()
        return value
      }
    }

    guard let value else { throw Wording.stuck(subject, at: JournalContents(text: journal.text)) }
    return value
  }

  /// The same for an assertion about a machine, which fails where this would throw.
  static func assertion(
    on server: any RequestServer, subject: String, recordsIn folder: String?,
    _ work: @escaping (Driver) async -> AssertionResult
  ) async -> AssertionResult {
    do {
      return try await run(on: server, subject: subject, recordsIn: folder) {
        await work(Driver([$0]))
      }
    } catch {
      return AssertionResult(
        subject: subject, kind: .machine, cause: error.message, table: error.detail)
    }
  }

  /// The result of `work`, or `nil` if the caller is cancelled and `work` does not then end.
  private static func unlessStuck<Value>(_ work: @escaping () async -> Value) async -> Value? {
    let (values, continuation) = AsyncStream.makeStream(of: Serialized<Value>.self)
    let sent = Serialized(work)
    let worker: Task<Void, Never> = Task {
      continuation.yield(Serialized(await sent.value()))
    }
    // A stream gives nothing to a task that is cancelled, so another task waits for it.
    let waiter: Task<Serialized<Value>?, Never> = Task {
      await values.first { _ in true }
    }

    return await withTaskCancellationHandler {
      await waiter.value?.value
    } onCancel: {
      worker.cancel()
      Task {
        try? await Task.sleep(for: grace)
        continuation.finish()
      }
    }
  }
}

extension CheckRun {
  /// Runs checks against adapters in this process, on their actor if they have one.
  package static func inProcess(
    _ adapters: [any FSMAdapter], _ specs: SpecSet, options: CheckOptions,
    recordsIn folder: String? = nil
  ) async -> RunResult {
    let subject: String = adapters.first?.name ?? ""
    do {
      return try await InProcess.run(
        on: AdapterServer(adapters), subject: subject, recordsIn: folder
      ) {
        await CheckRun(specs, source: .live([$0]), options: options).run()
      }
    } catch {
      return RunResult(general: [error])
    }
  }
}
