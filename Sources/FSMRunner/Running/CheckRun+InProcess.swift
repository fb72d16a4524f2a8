import FSMCheck
import FSMModel

extension CheckRun {
  /// Runs checks against adapters in this process, on their actor if they have one.
  package static func inProcess(
    _ adapters: [any FSMAdapter], _ specs: SpecSet, options: CheckOptions,
    recordsIn folder: String? = nil
  ) async -> RunResult {
    let server = AdapterServer(adapters)
    return await FSMCheck.run(on: server.isolation) {
      do {
        let journal = try Journal(subject: adapters.first?.name ?? "", folder: folder)
        var run = CheckRun(
          specs, source: .live([InProcessConnection(server, journal: journal)]), options: options)
        let result: RunResult = await run.run()
        await server.finish()
        return result
      } catch { return RunResult(general: [Finding(error)]) }
    }
  }
}
