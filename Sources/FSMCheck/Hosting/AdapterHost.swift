import Foundation

/// Serves adapters to the `fsmcheck` command, over standard input and output.
public enum AdapterHost {
  /// Answers requests until the input ends. From here on, whatever the program prints goes to standard error.
  public static func serve(_ adapters: [any FSMAdapter]) async {
    await serve(AdapterServer(adapters))
  }

  package static func serve(_ server: any RequestServer) async {
    let output: Int32 = dup(STDOUT_FILENO)
    dup2(STDERR_FILENO, STDOUT_FILENO)
    defer { close(output) }
    var input = LineBuffer()
    var isOpen = true
    var known: [[UInt8]: AdapterRequest] = [:]
    await run(on: nil) {
      while isOpen {
        isOpen = input.fill(from: STDIN_FILENO)
        await run(on: server.isolation) {
          while let line = input.nextLine(atEnd: !isOpen) {
            guard line.contains(where: { $0 > 32 }) else { continue }
            let reply: AdapterReply = await answer(line, from: server, known: &known)
            if !write(reply, to: output) { isOpen = false }
          }
        }
      }
      await server.finish()
    }
  }

  /// `known` holds lines that were read before, as nearly all have been.
  private static func answer(
    _ line: [UInt8], from server: any RequestServer, known: inout [[UInt8]: AdapterRequest]
  ) async -> AdapterReply {
    do {
      let seen: AdapterRequest? = known[line]
      let request: AdapterRequest =
        try seen ?? WireFormat.request(from: JSON(parsing: line, file: ""))
      if seen == nil, known.count < 10_000, line.count < 1000 { known[line] = request }
      if let reply = server.replyNow(to: request, on: #isolation) { return reply }
      return await server.reply(to: request)
    } catch {
      return .unusable((error as? WireFormat.MalformedMessage)?.cause ?? Finding(error).message)
    }
  }

  /// Writes a reply at once, with whatever was printed before it, so that a trap loses neither.
  private static func write(_ reply: AdapterReply, to output: Int32) -> Bool {
    fflush(nil)
    var bytes: [UInt8] = []
    bytes.reserveCapacity(128)
    WireFormat.encode(reply).write(to: &bytes)
    bytes.append(10)
    return writeAll(bytes, to: output)
  }
}

/// Writes every byte, or returns false.
package func writeAll(_ bytes: [UInt8], to descriptor: Int32) -> Bool {
  var rest: ArraySlice<UInt8> = bytes[...]
  while !rest.isEmpty {
    let written: Int = rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
    guard written >= 0 || errno == EINTR else { return false }
    rest = rest.dropFirst(max(0, written))
  }
  return true
}
