import CGraphviz

/// Lays graphs out with libgvc.
///
/// The library is not thread-safe, can call `exit` and cannot be cancelled, so the command calls
/// this in a child process.
package enum Graphviz {
  package struct Failure: Error {
    package let message: String
  }

  typealias Graph = UnsafeMutablePointer<Agraph_t>

  private static let endMarker: String = "end_of_unread_text"
  private static let mostAttemptsToDiscard: Int = 10_000

  /// What the library has said since the last parse began. It is global because the library's
  /// handler is a C function, which can capture nothing.
  nonisolated(unsafe) private static var messages: String = ""

  /// The picture's bytes, in a format such as `svg`, `png` or `pdf`.
  package static func render(
    dot: String, engine: String, format: String
  ) throws(Failure) -> [UInt8] {
    guard let context = gvContext() else { throw Failure(message: "Graphviz did not start") }
    defer { gvFreeContext(context) }

    let graph: Graph = try parse(dot)
    defer { agclose(graph) }

    guard gvLayout(context, graph, engine) == 0 else { throw Failure(message: messages) }
    defer { gvFreeLayout(context, graph) }

    let picture: [UInt8]? = bytes { data, length in
      gvRenderData(context, graph, format, &data, &length)
    }
    guard let picture else { throw Failure(message: messages) }
    return picture
  }

  /// The caller closes the graph.
  static func parse(_ dot: String) throws(Failure) -> Graph {
    messages = ""
    agseterrf { message in
      if let message { Graphviz.messages += String(cString: message) }
      return 0
    }
    defer { discardUnreadText() }

    guard let graph = agmemread(dot) else { throw Failure(message: messages) }
    return graph
  }

  /// The library keeps whatever follows a graph, and would read it as the start of the next text.
  /// It has no call to forget that. So it is made to read on, with any comment, string or HTML
  /// closed for it, until it comes to a graph that marks the end.
  private static func discardUnreadText() {
    let closers: [String] = ["*/", "\"", ">"]
    for attempt in 0..<mostAttemptsToDiscard {
      guard let graph = agmemread("digraph \(endMarker) {}") else {
        if let stray = agmemread(closers[attempt % closers.count]) { agclose(stray) }
        continue
      }

      defer { agclose(graph) }
      if String(cString: agnameof(graph)) == endMarker { return }
    }
  }

  /// Generic, because the length is `unsigned` in Graphviz 2.42 and `size_t` later.
  private static func bytes<Length: BinaryInteger>(
    renderedBy render: (inout UnsafeMutablePointer<CChar>?, inout Length) -> Int32
  ) -> [UInt8]? {
    var data: UnsafeMutablePointer<CChar>?
    var length: Length = 0
    guard render(&data, &length) == 0, let data else { return nil }
    defer { gvFreeRenderData(data) }

    return Array(UnsafeRawBufferPointer(start: data, count: Int(length)))
  }
}
