import FSMCheck
import FSMModel
import Foundation

/// A program with pipes to its three streams. It has a process group of its own, so that stopping it stops what it started.
final class ChildProcess {
  private let id: pid_t
  private(set) var input: Int32
  let output: Int32
  let errors: Int32
  private var status: Int32?
  private var isStopped: Bool = false

  init(_ words: [String], in folder: String? = nil) throws(Finding) {
    func failure(_ code: Int32) -> Finding {
      let place: String = folder.map { " in \(Spelling.cited($0))" } ?? ""
      return Finding(
        .adapter,
        "cannot start \(Spelling.cited(words.first ?? ""))\(place): \(String(cString: strerror(code)))"
      )
    }
    var pipes: [[Int32]] = [[-1, -1], [-1, -1], [-1, -1]]
    for stream in pipes.indices {
      guard pipe(&pipes[stream]) == 0 else { throw failure(errno) }
      for end in pipes[stream] { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
    }
    let (theirs, ours): ([Int32], [Int32]) = (
      [pipes[0][0], pipes[1][1], pipes[2][1]], [pipes[0][1], pipes[1][0], pipes[2][0]]
    )
    let (code, id): (Int32, pid_t) = Interrupts.deferring {
      Self.spawn(words, in: folder, streams: theirs)
    }
    for end in theirs + (code == 0 ? [] : ours) { close(end) }
    guard code == 0 else { throw failure(code) }
    for end in ours { _ = fcntl(end, F_SETFL, O_NONBLOCK) }
    (self.id, input, output, errors) = (id, ours[0], ours[1], ours[2])
  }

  deinit {
    stop()
    closeInput()
    close(output)
    close(errors)
  }

  private static func spawn(_ words: [String], in folder: String?, streams: [Int32]) -> (
    code: Int32, id: pid_t
  ) {
    #if canImport(Darwin)
      var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?) = (nil, nil)
    #else
      var (actions, attributes): (posix_spawn_file_actions_t, posix_spawnattr_t) = (
        .init(), .init()
      )
    #endif
    posix_spawn_file_actions_init(&actions)
    posix_spawnattr_init(&attributes)
    defer {
      posix_spawn_file_actions_destroy(&actions)
      posix_spawnattr_destroy(&attributes)
    }
    for (stream, descriptor) in streams.enumerated() {
      posix_spawn_file_actions_adddup2(&actions, descriptor, Int32(stream))
    }
    var (none, brokenPipe): (sigset_t, sigset_t) = (sigset_t(), sigset_t())
    sigaddset(&brokenPipe, SIGPIPE)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &brokenPipe)
    posix_spawnattr_setflags(
      &attributes, Int16(POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
    // Swift's crash reporter takes five times as long as the trap, and buries its message.
    let environment: [String: String] = ProcessInfo.processInfo.environment.merging([
      "SWIFT_BACKTRACE": "enable=no"
    ]) {
      $1
    }
    let lists: [[UnsafeMutablePointer<CChar>?]] = [
      words, environment.map { "\($0.key)=\($0.value)" },
    ].map {
      $0.map { strdup($0) } + [nil]
    }
    defer { for pointer in lists.joined() { free(pointer) } }
    // There is no portable way to give only the child a folder, and nothing else runs meanwhile.
    let home: String = FileManager.default.currentDirectoryPath
    guard folder.map({ chdir($0) == 0 }) ?? true else { return (errno, 0) }
    defer { if folder != nil { _ = chdir(home) } }
    var id: pid_t = 0
    let code: Int32 = posix_spawnp(&id, words[0], &actions, &attributes, lists[0], lists[1])
    if code == 0 { Interrupts.watch(id) }
    return (code, id)
  }

  /// Writes what the pipe has room for, and removes that from `bytes`. If the child has stopped reading, all are dropped.
  func send(_ bytes: inout ArraySlice<UInt8>) {
    let written: Int = bytes.withUnsafeBytes { write(input, $0.baseAddress, $0.count) }
    bytes = written >= 0 ? bytes.dropFirst(written) : errno == EAGAIN || errno == EINTR ? bytes : []
  }

  func closeInput() {
    if input >= 0 { close(input) }
    input = -1
  }

  var hasExited: Bool {
    var raw: Int32 = 0
    if status == nil, waitpid(id, &raw, WNOHANG) == id { status = raw }
    return status != nil
  }

  var succeeded: Bool { status == 0 }

  /// How it ended, to follow "it".
  var ending: String {
    guard let status else { return "closed its output" }
    guard status & 0x7F != 0 else { return "exited with status \(status >> 8 & 0xFF)" }
    let names: [Int32: String] = [
      SIGILL: "SIGILL", SIGTRAP: "SIGTRAP", SIGABRT: "SIGABRT", SIGSEGV: "SIGSEGV",
      SIGBUS: "SIGBUS",
      SIGKILL: "SIGKILL",
    ]
    return "was stopped by " + (names[status & 0x7F] ?? "signal \(status & 0x7F)")
  }

  /// Gives it some time to exit by itself.
  func wait(seconds: Double) {
    let deadline: ContinuousClock.Instant = .now + .seconds(seconds)
    while !hasExited, .now < deadline { usleep(500) }
  }

  func stop() {
    guard !isStopped else { return }
    isStopped = true
    kill(-id, SIGKILL)
    if status == nil { waitpid(id, nil, 0) }
    Interrupts.forget(id)
  }

  /// Feeds it, and collects what it writes until it ends. There is no result if it outlasts `seconds`.
  func finish(input bytes: [UInt8] = [], seconds: Double? = nil) -> (
    output: [UInt8], errors: String
  )? {
    let deadline: ContinuousClock.Instant? = seconds.map { .now + .seconds($0) }
    var (unsent, buffers, open): (ArraySlice<UInt8>, [LineBuffer], [Int32]) = (
      bytes[...], [LineBuffer(), LineBuffer()], [output, errors]
    )
    var hadExited = false
    while open.contains(where: { $0 >= 0 }) {
      if let deadline, .now > deadline { return nil }
      if unsent.isEmpty { closeInput() }
      var watched: [pollfd] =
        open.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) } + [
          pollfd(fd: input, events: Int16(POLLOUT), revents: 0)
        ]
      // Something that it started may keep the pipes open after it has gone.
      if poll(&watched, 3, 50) == 0, hadExited { break }
      hadExited = hasExited
      for stream in open.indices
      where watched[stream].revents != 0 && !buffers[stream].fill(from: open[stream]) {
        open[stream] = -1
      }
      if watched[2].revents != 0 { send(&unsent) }
    }
    wait(seconds: 5)
    return (buffers[0].pending, String(decoding: buffers[1].pending, as: UTF8.self))
  }
}
