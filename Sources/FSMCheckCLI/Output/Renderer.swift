import FSMCheck
import FSMGraphviz
import FSMModel
import FSMReports
import FSMRunner
import Foundation

/// Draws diagrams in a child process, so that a crash or stall in libgvc costs at most the picture.
enum Renderer {
  /// The hidden command that the child is given.
  static let command: String = "__layout"
  static let formats: [String] = ["svg", "png", "pdf", "dot"]

  /// Past this, a layout takes minutes and shows nothing.
  private static let mostParts: Int = 20_000

  /// The picture, from the first layout that finishes in time.
  static func draw(_ diagram: Diagram, format: String = "svg") throws(Finding) -> [UInt8] {
    guard diagram.size <= mostParts || format == "dot" else {
      throw Finding(
        .drawing, "it has more than \(Spelling.grouped(mostParts)) states and transitions")
    }
    let attempts: [Layout] = Layout.attempts(for: diagram)
    guard format != "dot" else { return Array(attempts[0].dot.utf8) }
    var cause = ""
    for (index, layout) in attempts.enumerated() {
      let child = try ChildProcess([
        Bundle.main.executablePath ?? CommandLine.arguments[0], command, layout.engine, format,
      ])
      guard
        let (bytes, errors) = child.finish(
          input: Array(layout.dot.utf8), seconds: index == attempts.count - 1 ? 30 : 6)
      else {
        cause = "the layout took too long"
        continue
      }
      if child.succeeded, !bytes.isEmpty {
        return format == "svg"
          ? Array(layout.finish(svg: String(decoding: bytes, as: UTF8.self)).utf8) : bytes
      }
      cause =
        "Graphviz \(child.ending)"
        + (errors.split(separator: "\n").last.map { ": " + Spelling.clipped(String($0), to: 200) }
          ?? "")
    }
    throw Finding(.drawing, cause)
  }

  /// Draws into a file, in the format that its name ends with.
  static func draw(_ diagram: Diagram, into path: String, sparing inputs: [String]) throws(Finding)
  {
    guard !inputs.map(SpecFiles.identity).contains(SpecFiles.identity(of: path)) else {
      throw Finding(.usage, "the picture would replace the file that it is drawn from")
    }
    guard let format = formats.first(where: { path.lowercased().hasSuffix("." + $0) }) else {
      throw Finding(
        .usage,
        "cannot tell the format of \(Spelling.cited(path)); end it with .svg, .png, .pdf or .dot")
    }
    var batch = FileBatch()
    do { batch.add(path, bytes: try draw(diagram, format: format)) } catch {
      throw Finding(.unsupported, "the graph could not be drawn: \(error.message)")
    }
    try batch.commit()
  }

  /// What the child does: DOT on standard input, and the picture on standard output.
  static func layOut(engine: String, format: String) -> Int32 {
    let dot = String(decoding: FileHandle.standardInput.readDataToEndOfFile(), as: UTF8.self)
    do {
      return writeAll(
        try Graphviz.render(dot: dot, engine: engine, format: format), to: STDOUT_FILENO) ? 0 : 1
    } catch {
      try? Terminal.write(error.message, to: STDERR_FILENO)
      return 1
    }
  }
}
