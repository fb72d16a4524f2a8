import FSMCheck
import FSMGraphviz
import FSMModel
import FSMReports
import FSMRunner
import Foundation

/// Draws diagrams in a child process, so that a crash or stall in libgvc costs at most the picture.
enum Renderer {
  enum Format: String, CaseIterable {
    case svg, png, pdf, dot
  }

  /// The hidden command that the child is given.
  static let command: String = "__layout"

  /// Past this, a layout takes minutes and shows nothing.
  private static let mostParts: Int = 20_000
  /// A layout is given up soon while there is a faster one to fall back on.
  private static let secondsForAttempt: Double = 6
  private static let secondsForLastAttempt: Double = 30
  private static let longestErrorShown: Int = 200

  /// The picture, from the first layout that finishes in time.
  static func draw(_ diagram: Diagram, format: Format = .svg) throws(Finding) -> [UInt8] {
    guard format != .dot else { return Array(Layout.plainDOT(of: diagram).utf8) }
    guard diagram.size <= mostParts else {
      let limit: String = Spelling.grouped(mostParts)
      throw Finding(.drawing, "it has more than \(limit) states and transitions")
    }

    let attempts: [Layout] = Layout.attempts(for: diagram)

    for layout in attempts.dropLast() {
      if let picture = try? draw(layout, format: format, seconds: secondsForAttempt) {
        return picture
      }
    }
    return try draw(attempts[attempts.count - 1], format: format, seconds: secondsForLastAttempt)
  }

  /// Draws into a file, in the format that its name ends with.
  ///
  /// - Parameter inputs: The files that must not be written over.
  static func draw(_ diagram: Diagram, into path: String, sparing inputs: [String]) throws(Finding)
  {
    guard !inputs.map(SpecFiles.identity).contains(SpecFiles.identity(of: path)) else {
      throw Finding(.usage, "the picture would replace the file that it is drawn from")
    }

    let format: Format = try format(of: path)
    var batch = FileBatch()
    do {
      batch.add(path, bytes: try draw(diagram, format: format))
    } catch {
      throw Finding(.unsupported, "the graph could not be drawn: \(error.message)")
    }
    try batch.commit()
  }

  /// What the child does: DOT on standard input, and the picture on standard output. Returns its
  /// exit code.
  static func layOut(engine: String, format: String) -> Int32 {
    let dot = String(decoding: FileHandle.standardInput.readDataToEndOfFile(), as: UTF8.self)
    do {
      let picture: [UInt8] = try Graphviz.render(dot: dot, engine: engine, format: format)
      return writeAll(picture, to: STDOUT_FILENO) ? EXIT_SUCCESS : EXIT_FAILURE
    } catch {
      try? Terminal.write(error.message, to: STDERR_FILENO)
      return EXIT_FAILURE
    }
  }

  private static func format(of path: String) throws(Finding) -> Format {
    for format in Format.allCases where path.lowercased().hasSuffix("." + format.rawValue) {
      return format
    }
    throw Finding(
      .usage,
      "cannot tell the format of \(Spelling.cited(path)); end it with .svg, .png, .pdf or .dot")
  }

  private static func draw(_ layout: Layout, format: Format, seconds: Double) throws(Finding)
    -> [UInt8]
  {
    let program: String = Bundle.main.executablePath ?? CommandLine.arguments[0]
    let child = try ChildProcess([program, command, layout.engine, format.rawValue])
    guard let result = child.finish(input: Array(layout.dot.utf8), seconds: seconds) else {
      throw Finding(.drawing, "the layout took too long")
    }

    guard child.succeeded, !result.output.isEmpty else {
      let lastLine = result.errors.split(separator: "\n").last.map(String.init)
      let cause: String = lastLine.map { ": " + Spelling.clipped($0, to: longestErrorShown) } ?? ""
      throw Finding(.drawing, "Graphviz \(child.ending)\(cause)")
    }
    guard format == .svg else { return result.output }

    guard let svg = layout.finish(svg: String(decoding: result.output, as: UTF8.self)) else {
      throw Finding(.drawing, "Graphviz did not write a whole picture")
    }
    return Array(svg.utf8)
  }
}
