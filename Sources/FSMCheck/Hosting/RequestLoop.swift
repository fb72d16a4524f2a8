import Foundation

/// Reads a request from each line of its input, and gives a line with the server's reply.
final class RequestLoop {
  private let server: any RequestServer
  private let input: Int32
  private let outbox: Outbox
  private var buffer: LineBuffer = .init()
  private var requests: LineCache<Line, AdapterRequest> = .init()
  private var replyLines: LineCache<MachineReply, [UInt8]> = .init()
  private var isOpen: Bool = true

  init(server: any RequestServer, input: Int32, outbox: Outbox) {
    self.server = server
    self.input = input
    self.outbox = outbox
  }

  func answerUntilClosed() async {
    while isOpen {
      isOpen = buffer.fill(from: input)
      // One hop serves all the requests that came in one read.
      await run(on: server.isolation) { await self.answerBufferedLines() }
      if !outbox.flush() { isOpen = false }
    }
    await server.finish()
  }

  private func answerBufferedLines() async {
    while let line = buffer.nextLine(atEnd: !isOpen) {
      let isBlank: Bool = line.allSatisfy { $0 <= UInt8(ascii: " ") }
      if isBlank { continue }

      let reply: AdapterReply = await reply(to: line)
      // A trap is not to lose what was printed before it.
      fflush(nil)
      outbox.add(self.line(for: reply))
    }
  }

  private func reply(to line: [UInt8]) async -> AdapterReply {
    do {
      let request: AdapterRequest = try request(from: line)
      if let reply = server.replyNow(to: request, on: #isolation) { return reply }
      return await server.reply(to: request)
    } catch let error as WireFormat.MalformedMessage {
      return .unusable(error.cause)
    } catch {
      return .unusable(Finding(error).message)
    }
  }

  private func request(from line: [UInt8]) throws -> AdapterRequest {
    if let known = requests[Line(line)] { return known }

    let request: AdapterRequest = try WireFormat.request(from: JSON(parsing: line, file: ""))
    requests.remember(request, for: Line(line), lineLength: line.count)
    return request
  }

  private func line(for reply: AdapterReply) -> [UInt8] {
    guard case .machine(let shown) = reply else { return WireFormat.encode(reply).bytesWithNewline }
    if let known = replyLines[shown] { return known }

    let line: [UInt8] = WireFormat.encode(reply).bytesWithNewline
    replyLines.remember(line, for: shown, lineLength: line.count)
    return line
  }
}
