import CGraphviz
import FSMFormats
import FSMModel

extension Graphviz {
  /// How much of the library's message is shown. It quotes the input, which may be long.
  private static let shownMessageLength: Int = 200

  /// Parses DOT with libcgraph.
  package static func read(dot: String, file: String) throws(Finding) -> DOTGraph {
    fsmcheck_label_nodes_by_name()

    let root: Graph
    do {
      root = try parse(dot)
    } catch {
      throw syntaxError(for: error, in: file)
    }
    defer { agclose(root) }

    return GraphCopier(root).copy()
  }

  /// The library gives the line only as part of its text, as in "Error: syntax error in line 2".
  private static func syntaxError(for failure: Failure, in file: String) -> Finding {
    let firstLine: Substring? = failure.message.split(separator: "\n").first
    let cause: Substring = firstLine?.trimmingPrefix("Error: ") ?? "there is no graph in it"

    var position = SourcePosition(file: file)
    if let label = cause.firstRange(of: "line "),
      let line = Int(cause[label.upperBound...].prefix(while: \.isNumber))
    {
      position.line = max(1, line)
    }

    let shown: String = Spelling.clipped(String(cause), to: shownMessageLength)
    return Finding(.syntax, "not valid DOT: \(shown)", at: position)
  }
}
