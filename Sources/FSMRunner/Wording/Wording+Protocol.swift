import FSMModel

/// What is said of an adapter that does not keep to the protocol.
extension Wording {
  static func breach(_ breach: ProtocolBreach, log: [String]) -> Finding {
    switch breach {
    case .malformedReply(let pairing, let cause, let isTooLarge):
      let request: String = WireFormat.encode(pairing.request).line
      var finding: Finding = adapterFault(
        "the adapter's reply to \(request) makes no sense (\(cause)): \(pairing.line)", log: log)
      if isTooLarge { finding.code = .tooLarge }
      return finding

    case .oversizedLine:
      let megabytes: Int = Limits.replyBytes >> 20
      return Finding(.tooLarge, "the adapter wrote a line longer than \(megabytes) MB")

    case .surplusReply(let line, let pairings):
      return surplusReply(line, after: pairings, log: log)

    case .textBeforeReply(let line):
      var finding: Finding = adapterFault(
        "the adapter wrote other text before a reply, with no newline between them: \(line)")
      finding.detail = [
        "A reply must start its line. End the log's text with a newline, or write it to standard error."
      ]
      return finding

    case .replyWithoutNewline(let line):
      return adapterFault("the adapter did not end a reply with a newline: \(line)", log: log)

    case .noRestart:
      return adapterFault("the adapter could not be started again", log: log)
    }
  }

  static func uncleanExit(_ exit: UncleanExit) -> Finding {
    Finding(
      .adapterExit,
      "the adapter answered every request, but when its input ended it \(exit.ending)",
      detail: quotation(of: exit.log))
  }

  private static func surplusReply(
    _ line: String?, after pairings: [ProtocolBreach.Pairing], log: [String]
  ) -> Finding {
    let exchanges: [String] = pairings.flatMap { pairing in
      ["  > " + WireFormat.encode(pairing.request).line, "  < " + pairing.line]
    }
    let detail: [String] = paragraphs(
      ["Its last replies, as they were paired with the requests:"],
      exchanges + (line.map { ["  < " + $0] } ?? []),
      [
        "Each request gets one reply, and a line of log on standard output must not start with '{'."
      ],
      quotation(of: log))
    return Finding(.adapter, "the adapter gave more replies than it had requests", detail: detail)
  }
}
