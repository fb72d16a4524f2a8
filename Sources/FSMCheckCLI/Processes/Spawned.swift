import CSpawn
import FSMModel
import Foundation

/// A program that has just been started, with our ends of the pipes to its three streams.
///
/// Foundation's `Process` takes 50 ms to notice an exit, and a run may start hundreds.
struct Spawned {
  private struct Pipe {
    let reading: Int32
    let writing: Int32

    init() throws(POSIXError) {
      var ends: [Int32] = [0, 0]
      guard pipe(&ends) == 0 else { throw POSIXError(number: errno) }
      for end in ends {
        _ = fcntl(end, F_SETFD, FD_CLOEXEC)
      }
      reading = ends[0]
      writing = ends[1]
    }
  }

  #if canImport(Darwin)
    private typealias Actions = posix_spawn_file_actions_t?
    private typealias Attributes = posix_spawnattr_t?
  #else
    private typealias Actions = posix_spawn_file_actions_t
    private typealias Attributes = posix_spawnattr_t
  #endif

  let id: pid_t
  let input: Int32
  let output: Int32
  let errors: Int32

  init(_ words: [String], in folder: String?) throws(Finding) {
    do {
      try self.init(starting: words, in: folder)
    } catch {
      let place: String = folder.map { " in \(Spelling.cited($0))" } ?? ""
      let cause = String(cString: strerror(error.code.rawValue))
      throw Finding(.adapter, "cannot start \(Spelling.cited(words[0]))\(place): \(cause)")
    }
  }

  private init(starting words: [String], in folder: String?) throws(POSIXError) {
    let toInput = try Pipe()
    let fromOutput = try Pipe()
    let fromErrors = try Pipe()
    let theirs: [Int32] = [toInput.reading, fromOutput.writing, fromErrors.writing]
    let ours: [Int32] = [toInput.writing, fromOutput.reading, fromErrors.reading]
    defer { Self.close(theirs) }

    do {
      id = try Interrupts.deferring { () throws(POSIXError) in
        let id: pid_t = try Self.spawn(words, in: folder, streams: theirs)
        Interrupts.watch(id)
        return id
      }
    } catch {
      Self.close(ours)
      throw error
    }

    for end in ours {
      _ = fcntl(end, F_SETFL, O_NONBLOCK)
    }
    input = toInput.writing
    output = fromOutput.reading
    errors = fromErrors.reading
  }

  private static func spawn(
    _ words: [String], in folder: String?, streams: [Int32]
  ) throws(POSIXError) -> pid_t {
    let actions: UnsafeMutablePointer<Actions> = .allocate(capacity: 1)
    posix_spawn_file_actions_init(actions)
    defer {
      posix_spawn_file_actions_destroy(actions)
      actions.deallocate()
    }
    for (stream, descriptor) in streams.enumerated() {
      posix_spawn_file_actions_adddup2(actions, descriptor, Int32(stream))
    }
    if let folder {
      posix_spawn_file_actions_addchdir_np(actions, folder)
    }

    let attributes: UnsafeMutablePointer<Attributes> = makeAttributes()
    defer {
      posix_spawnattr_destroy(attributes)
      attributes.deallocate()
    }

    let arguments: [UnsafeMutablePointer<CChar>?] = words.map { strdup($0) } + [nil]
    let variables: [UnsafeMutablePointer<CChar>?] = environment.map { strdup($0) } + [nil]
    defer {
      for string in arguments + variables { free(string) }
    }

    var id: pid_t = 0
    let program: String = path(of: words[0], in: folder)
    let code: Int32 = posix_spawnp(&id, program, actions, attributes, arguments, variables)
    guard code == 0 else { throw POSIXError(number: code) }
    return id
  }

  /// A process group of its own, with no signal blocked or ignored.
  private static func makeAttributes() -> UnsafeMutablePointer<Attributes> {
    let attributes: UnsafeMutablePointer<Attributes> = .allocate(capacity: 1)
    posix_spawnattr_init(attributes)

    var none = sigset_t()
    var brokenPipe = sigset_t()
    sigaddset(&brokenPipe, SIGPIPE)
    posix_spawnattr_setsigmask(attributes, &none)
    posix_spawnattr_setsigdefault(attributes, &brokenPipe)

    let flags: Int32 = POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF
    posix_spawnattr_setflags(attributes, Int16(flags))
    return attributes
  }

  private static var environment: [String] {
    var variables: [String: String] = ProcessInfo.processInfo.environment
    // Swift's crash reporter takes five times as long as the trap, and buries its message.
    variables["SWIFT_BACKTRACE"] = "enable=no"
    return variables.map { "\($0.key)=\($0.value)" }
  }

  /// Systems differ on which folder a relative path is taken from, so it is made absolute.
  private static func path(of program: String, in folder: String?) -> String {
    guard let folder, program.contains("/"), !program.hasPrefix("/") else { return program }
    return URL(fileURLWithPath: folder).path + "/" + program
  }

  private static func close(_ descriptors: [Int32]) {
    for descriptor in descriptors {
      Foundation.close(descriptor)
    }
  }
}

extension POSIXError {
  fileprivate init(number: Int32) {
    self.init(Code(rawValue: number) ?? .EINVAL)
  }
}
