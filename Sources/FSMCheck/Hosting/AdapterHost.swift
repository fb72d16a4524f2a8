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

    let outbox = Outbox(writingTo: output)
    defer { outbox.close() }

    let loop = RequestLoop(server: server, input: STDIN_FILENO, outbox: outbox)
    // Reading blocks, so it is kept off the caller's actor.
    await run(on: nil) { await loop.answerUntilClosed() }
  }
}
