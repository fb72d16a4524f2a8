import CGraphviz
import FSMModel

/// Lays graphs out with libgvc.
///
/// The library is not thread-safe, can call `exit` and cannot be cancelled, so the command calls this in a child process.
package enum Graphviz {
  package struct Failure: Error {
    package let message: String
  }

  nonisolated(unsafe) private static var messages: String = ""

  /// The picture's bytes, in a format such as `svg`, `png` or `pdf`.
  package static func render(dot: String, engine: String, format: String) throws(Failure) -> [UInt8]
  {
    guard let context = gvContext() else { throw Failure(message: "Graphviz did not start") }
    defer { gvFreeContext(context) }
    let graph: UnsafeMutablePointer<Agraph_t> = try parse(dot)
    defer { agclose(graph) }
    guard gvLayout(context, graph, engine) == 0 else { throw Failure(message: messages) }
    defer { gvFreeLayout(context, graph) }
    guard let bytes = rendered({ gvRenderData(context, graph, format, $0, $1) }) else {
      throw Failure(message: messages)
    }
    return bytes
  }

  static func parse(_ dot: String) throws(Failure) -> UnsafeMutablePointer<Agraph_t> {
    messages = ""
    agseterrf { text in
      Graphviz.messages += text.map { String(cString: $0) } ?? ""
      return 0
    }
    guard let graph = agmemread(dot) else { throw Failure(message: messages) }
    return graph
  }

  /// Generic, because the length is `unsigned` in Graphviz 2.42 and `size_t` later.
  private static func rendered<Length: BinaryInteger>(
    _ render: (UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>, UnsafeMutablePointer<Length>) ->
      Int32
  ) -> [UInt8]? {
    var (data, length): (UnsafeMutablePointer<CChar>?, Length) = (nil, 0)
    guard render(&data, &length) == 0, let data else { return nil }
    defer { gvFreeRenderData(data) }
    return Array(UnsafeRawBufferPointer(start: data, count: Int(length)))
  }
}
