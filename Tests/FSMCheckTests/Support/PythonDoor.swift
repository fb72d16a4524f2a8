import Foundation

extension Workspace {
  private static let reply = "print(json.dumps(reply), flush=True)"

  /// A Python statement that notes the adapter's process, and then never answers.
  static let hang = "print(os.getpid(), file=open('pids', 'a'), flush=True); time.sleep(600)"

  /// The documented Python door, doing something more just before it replies to an event in a state.
  static func door(on event: String, in state: String, _ statement: String) throws -> Workspace {
    try door([
      "import sys": "import os, sys, time",
      "    request = json": "    before = state\n    request = json",
      reply:
        "if (request.get('event'), before) == ('\(event)', '\(state)'): \(statement)\n    \(reply)",
    ])
  }

  /// The same door, writing every reply in another way.
  static func door(replyingBy statements: String) throws -> Workspace {
    try door(["import sys": "import os, sys, time", reply: statements])
  }

  /// Whether an adapter has come to `hang`.
  var hasHung: Bool { self["specs/pids"].hasSuffix("\n") }

  /// The processes that came to `hang` and are still there.
  var survivors: [pid_t] {
    self["specs/pids"].split(separator: "\n").compactMap { pid_t($0) }.filter { kill($0, 0) == 0 }
  }
}

extension Workspace.Outcome {
  /// The findings as the console shows them, without the summary that follows.
  var findingsText: String {
    output.components(separatedBy: "\n").prefix { line in
      !["✓ ", "✗ ", "? ", "Invalid: "].contains(where: line.hasPrefix)
    }.joined(separator: "\n")
  }
}
