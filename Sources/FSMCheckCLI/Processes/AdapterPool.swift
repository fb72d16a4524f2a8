import FSMModel
import FSMRunner
import Foundation

/// The adapter's processes, one for each job. Waiting for one keeps the others fed, so they all
/// work at once.
final class AdapterPool {
  private static let usualTimeout: Double = 10
  private static let usualStartTimeout: Double = 20
  private static let shortestStartTimeout: Double = 2
  /// `swift run` may have to build the adapter first.
  private static let buildTimeout: Double = 900
  /// How long one wait lasts, after which deadlines and cancellation are looked at again.
  private static let pollMilliseconds: Int32 = 20

  let words: [String]
  let folder: String?
  /// The seconds allowed for one reply.
  let timeout: Double
  /// The seconds allowed for starting up and answering `hello`.
  let startTimeout: Double
  private(set) var connections: [ChildConnection] = []

  init(_ words: [String], in folder: String?, jobs: Int, timeout: Double?) {
    self.words = words
    self.folder = folder
    self.timeout = timeout ?? Self.usualTimeout

    if words.starts(with: ["swift", "run"]) {
      startTimeout = max(Self.buildTimeout, self.timeout)
    } else if let timeout {
      startTimeout = max(Self.shortestStartTimeout, timeout)
    } else {
      startTimeout = Self.usualStartTimeout
    }
    connections = (0..<jobs).map { _ in ChildConnection(pool: self) }
  }

  /// Moves whatever can be moved, waiting briefly if nothing can. Returns whether anything was.
  @discardableResult
  func pump() -> Bool {
    let processes: [AdapterProcess] = connections.compactMap(\.process)
    for process in processes {
      process.child.sendWhatFits()
    }
    return ChildProcess.transfer(processes.map(\.child), waitingFor: Self.pollMilliseconds) {
      index in
      processes[index].takeInLines()
    }
  }
}
