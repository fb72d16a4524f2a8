import FSMLanguage
import FSMModel

/// Reads spec files, and the files that they take machines from.
package final class SpecLoader {
  package let diagnostics: Diagnostics = Diagnostics()
  /// The text of every file read, for showing the line that an error is on.
  package private(set) var sources: [String: String] = [:]
  /// The files being read, outermost first.
  private var open: [String] = []

  package init() {}

  /// All that the paths say. Whatever is wrong goes to `diagnostics`.
  package func load(_ paths: [String]) -> Specification {
    var result: Specification = Specification()
    for file in diagnostics.attempt({ try SpecFiles.find(paths) }) ?? [] {
      diagnostics.attempt { result.append(try load(file: file, mentionedAt: nil)) }
    }
    return result
  }

  private func load(file: String, mentionedAt mention: SourcePosition?) throws -> Specification {
    let text: String = try SourceText.read(file, mentionedAt: mention)
    sources[file] = text
    let result: Specification = SpecReader.read(text, file: file, diagnostics: diagnostics)
    for machine in result.machines {
      if case .file(let name) = machine.origin {
        diagnostics.add(.unsupported, "a machine cannot come from another file yet", at: name.position)
      }
    }
    return result
  }
}
