import FSMModel
import FSMRunner
import Foundation

/// The adapter's processes, one for each job. Waiting for one keeps the others fed, so they all work at once.
final class AdapterPool {
  let words: [String]
  let folder: String?
  let timeout: Double
  /// The time allowed for starting up and answering `hello`.
  let startTimeout: Double
  private(set) var connections: [ChildConnection] = []

  /// With no timeout given, starting gets longer than a reply does, as it may include a build.
  init(_ words: [String], in folder: String?, jobs: Int, timeout: Double?) {
    (self.words, self.folder, self.timeout) = (words, folder, timeout ?? 10)
    startTimeout =
      words.starts(with: ["swift", "run"])
      ? max(900, timeout ?? 0) : timeout.map { max($0, 2) } ?? 20
    connections = (0..<jobs).map { _ in ChildConnection(pool: self) }
  }

  /// Moves whatever can be moved, waiting briefly if nothing can. Returns whether anything was.
  func pump() -> Bool {
    var watched: [pollfd] = connections.flatMap(\.watched)
    guard poll(&watched, nfds_t(watched.count), 20) > 0 else { return false }
    for (index, connection) in connections.enumerated() {
      connection.serve(watched[3 * index..<3 * index + 3].map { $0.revents != 0 })
    }
    return true
  }

  /// Ends each adapter's input, gives it a moment to tidy up, and stops it.
  func close() {
    for connection in connections { connection.hangUp() }
    for connection in connections { connection.close() }
  }
}
