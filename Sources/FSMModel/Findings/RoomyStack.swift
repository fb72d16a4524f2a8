#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A stack for work that recurses through its input, as deeply as `Limits` allows.
///
/// On Apple systems, the threads on which tests and tasks run have only 512 KB.
package enum RoomyStack {
  private static let bytes: Int = 16 * Limits.megabyte

  /// The most that one level of recursion takes of a stack.
  #if DEBUG
    private static let bytesForALevel: Int = 32 * 1024
  #else
    private static let bytesForALevel: Int = 16 * 1024
  #endif

  /// Recursion may take half of an ordinary stack.
  private static let levelsOnOrdinaryStack: Int = ordinaryBytes / 2 / bytesForALevel

  /// Outside a task, this is local to the thread.
  @TaskLocal private static var isInUse: Bool = false

  /// Whether so many levels of recursion might overflow the stack at hand.
  static func isNeeded(forLevels levels: Int) -> Bool {
    levels > levelsOnOrdinaryStack && !isInUse
  }

  /// Does the work on a thread of its own, and waits for it.
  package static func run<Value, Failure>(_ work: () throws(Failure) -> Value) throws(Failure)
    -> Value
  {
    if isInUse { return try work() }

    var result: Result<Value, Failure>?
    runOnThread {
      $isInUse.withValue(true) { result = Result(catching: work) }
    }
    // Where there is no thread to be had, the stack at hand has to do.
    return try (result ?? Result(catching: work)).get()
  }

  private static var ordinaryBytes: Int {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }

    var bytes = 0
    pthread_attr_getstacksize(&attributes, &bytes)
    return bytes
  }

  private static func runOnThread(_ work: () -> Void) {
    withoutActuallyEscaping(work) { work in
      let job = Job(work)
      withExtendedLifetime(job) { job.runOnThread(stackBytes: bytes) }
    }
  }
}

extension Expr {
  /// Whether recursion over it should move to a `RoomyStack` first.
  package var needsRoomyStack: Bool { RoomyStack.isNeeded(forLevels: depth) }
}

private final class Job {
  private let work: () -> Void

  init(_ work: @escaping () -> Void) {
    self.work = work
  }

  func runOnThread(stackBytes: Int) {
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, stackBytes)

    // Darwin's thread is an optional pointer, and Glibc's a number.
    #if canImport(Darwin)
      var thread: pthread_t?
    #else
      var thread = pthread_t()
    #endif
    let job: UnsafeMutableRawPointer = Unmanaged.passUnretained(self).toOpaque()
    let status: Int32 = pthread_create(&thread, &attributes, { Job.begin($0) }, job)
    if status == 0, let started = thread as pthread_t? { pthread_join(started, nil) }
  }

  private static func begin(_ job: UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? {
    if let job { Unmanaged<Job>.fromOpaque(job).takeUnretainedValue().work() }
    return nil
  }
}
