import FSMModel
import Foundation

/// Enough for input that is nested as deeply as `Limits` allows, in a debug build.
private let roomyStackBytes: Int = 16 * Limits.megabyte

/// Does work that recurses through its input, on a thread of its own, and waits for it.
///
/// On Apple systems, the threads on which tests and tasks run have only 512 KB of stack.
package func withRoomyStack<Result>(_ work: () -> Result) -> Result {
  withoutActuallyEscaping(work) { work in
    let job = Job(work)
    let thread = Thread { job.run() }
    thread.stackSize = roomyStackBytes
    thread.start()
    return job.waitForResult()
  }
}

private final class Job<Result>: @unchecked Sendable {
  private var work: (() -> Result)?
  private var result: Result?
  private let finished: DispatchSemaphore = .init(value: 0)

  init(_ work: @escaping () -> Result) {
    self.work = work
  }

  func run() {
    result = work?()
    // The work must be let go of before its caller goes on.
    work = nil
    finished.signal()
  }

  func waitForResult() -> Result {
    finished.wait()
    guard let result else { preconditionFailure("the job signalled without a result") }
    return result
  }
}
