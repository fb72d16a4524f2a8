import Foundation

/// Serves adapters to the `fsmcheck` command, over standard input and output.
public enum AdapterHost {
  /// Answers requests until the input ends.
  ///
  /// From here on, whatever the program prints goes to standard error.
  public static func serve(_ adapters: [any FSMAdapter]) async {
    await serve(AdapterServer(adapters))
  }

  package static func serve(_ server: any RequestServer) async {
    let output: Int32 = dup(STDOUT_FILENO)
    defer { close(output) }
    dup2(STDERR_FILENO, STDOUT_FILENO)

    let loop = RequestLoop(server: server, input: STDIN_FILENO, output: output)
    // Reading blocks, so it is kept off the caller's actor.
    await run(on: nil) { await loop.answerUntilClosed() }
  }
}

/// Reads a request from each line of its input, and writes a line with the server's reply.
private final class RequestLoop {
  /// Room for most replies.
  private static let replyCapacity: Int = 128

  private let server: any RequestServer
  private let input: Int32
  private let output: Int32
  private var buffer: LineBuffer = .init()
  private var parser: RequestParser = .init()
  private var isOpen: Bool = true

  init(server: any RequestServer, input: Int32, output: Int32) {
    self.server = server
    self.input = input
    self.output = output
  }

  func answerUntilClosed() async {
    while isOpen {
      isOpen = buffer.fill(from: input)
      // One hop serves all the requests that came in one read.
      await run(on: server.isolation) { await self.answerBufferedLines() }
    }
    await server.finish()
  }

  private func answerBufferedLines() async {
    while let line = buffer.nextLine(atEnd: !isOpen) {
      let isBlank: Bool = line.allSatisfy { $0 <= UInt8(ascii: " ") }
      if isBlank { continue }

      let reply: AdapterReply = await reply(to: line)
      if !write(reply) {
        isOpen = false
      }
    }
  }

  private func reply(to line: [UInt8]) async -> AdapterReply {
    do {
      let request: AdapterRequest = try parser.request(from: line)
      if let reply = server.replyNow(to: request, on: #isolation) { return reply }
      return await server.reply(to: request)
    } catch let error as WireFormat.MalformedMessage {
      return .unusable(error.cause)
    } catch {
      return .unusable(Finding(error).message)
    }
  }

  /// Writes a reply at once, with whatever was printed before it, so that a trap loses neither.
  private func write(_ reply: AdapterReply) -> Bool {
    fflush(nil)

    var bytes: [UInt8] = []
    bytes.reserveCapacity(Self.replyCapacity)
    WireFormat.encode(reply).write(to: &bytes)
    bytes.append(UInt8(ascii: "\n"))
    return writeAll(bytes, to: output)
  }
}
