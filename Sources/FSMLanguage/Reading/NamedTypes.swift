import FSMModel

/// The types that `type` lines name, which all files of a run share.
///
/// A file may use a name that a later one defines. So the files are searched for such lines when a
/// name is first asked for, and a run that has none pays nothing.
package final class NamedTypes {
  package typealias File = (name: String, text: String)

  /// A `type` line.
  private struct Definition {
    let name: Name
    /// What follows the name, as far as the end of the statement.
    let text: String
    let position: SourcePosition
  }

  /// The places that use a name which none of the files defines.
  package private(set) var unknownMentions: [SourcePosition] = []

  private let files: () -> [File]
  private lazy var definitions: [String: Definition] = findDefinitions()
  private var types: [String: Result<ValueType, Finding>] = [:]
  /// The names whose definitions are being read.
  private var open: [String] = []

  package init(in files: @escaping () -> [File] = { [] }) {
    self.files = files
  }

  /// The types that have been asked for, by name.
  package var inUse: [String: ValueType] {
    types.compactMapValues { try? $0.get() }
  }

  func type(named name: Name) throws(Finding) -> ValueType {
    if let known = types[name.text] { return try known.get() }

    guard let definition = definitions[name.text] else {
      let known: [String] = Array(TypeParser.builtInTypes.keys) + definitions.keys
      unknownMentions.append(name.position)
      throw Finding.unknown("type", name, among: known)
    }
    guard !open.contains(name.text) else {
      throw Finding(.type, "the type \(name.cited) is made of itself", at: name.position)
    }
    guard open.count < Limits.valueNesting else { throw Finding.tooDeep(at: name.position) }

    open.append(name.text)
    defer { open.removeLast() }
    let result = Result { () throws(Finding) in try read(definition) }
    types[name.text] = result
    return try result.get()
  }

  /// Throws if a `type` line is not the first for its name.
  func requireFirst(_ name: Name) throws(Finding) {
    guard TypeParser.builtInTypes[name.text] == nil else {
      throw Finding(.syntax, "\(name.cited) is a type already", at: name.position)
    }
    guard let first = definitions[name.text]?.name.position, first != name.position else { return }
    let message = "the type \(name.cited) is already declared at \(first)"
    throw Finding(.syntax, message, at: name.position)
  }

  private func read(_ definition: Definition) throws(Finding) -> ValueType {
    let tokens = TokenStream(
      definition.text, from: definition.position, diagnostics: Diagnostics(), types: self)
    do {
      _ = tokens.takeJoining("=")
      return try TypeParser(tokens: tokens).type(of: definition.name)
    } catch {
      let unreadable = Finding(
        .syntax, "the type \(definition.name.cited) cannot be read", at: definition.name.position)
      throw error as? Finding ?? unreadable
    }
  }

  private func findDefinitions() -> [String: Definition] {
    let all: [Definition] = files().flatMap(Self.definitions(in:))
    return Dictionary(all.map { ($0.name.text, $0) }) { first, _ in first }
  }

  private static func definitions(in file: File) -> [Definition] {
    let tokens = TokenStream(
      file.text, from: SourcePosition(file: file.name), diagnostics: Diagnostics())

    var found: [Definition] = []
    var openBlocks = 0
    while tokens.current.kind != .end {
      let token: Token = tokens.advance()
      if token.spells("{") { openBlocks += 1 }
      if token.spells("}") { openBlocks = max(0, openBlocks - 1) }
      guard openBlocks == 0, token.spells("type"), tokens.peek(1).spells("=") else { continue }

      let name: Token = tokens.advance()
      let position: SourcePosition = tokens.position
      found.append(
        Definition(
          name: Name(name.text, at: name.position), text: tokens.takeRestOfStatement(),
          position: position))
    }
    return found
  }
}
