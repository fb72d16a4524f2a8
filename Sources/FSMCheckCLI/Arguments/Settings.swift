import FSMModel
import FSMRunner

/// The options of `check`: those of `fsmcheck.json`, with the flags on top.
struct Settings {
  static let fileName: String = "fsmcheck.json"

  /// The one setting that is not also a flag.
  private static let withoutAdapterKey: String = "withoutAdapter"
  /// Only editors read it.
  private static let schemaKey: String = "$schema"
  private static let longestValueShown: Int = 60

  /// How the implementation is reached, or that it is not. A run has at most one.
  private static let modes: [Option] = [.adapter, .runs, .modelOnly]

  private(set) var arguments: Arguments
  private(set) var withoutAdapter: [String] = []
  /// The working folder of each command that the file gave.
  private(set) var folders: [Option: String] = [:]
  private(set) var sources: [String: String] = [:]
  private(set) var findings: [Finding] = []

  init(_ flags: Arguments) {
    arguments = flags
    do {
      if let file = try Self.file(for: flags.operands) {
        try read(file)
      }
    } catch {
      findings.append(error)
    }
    findings += conflicts
  }

  private var conflicts: [Finding] {
    let modes: [Option] = Self.modes.filter(arguments.isGiven)

    var problems: [String] = []
    if modes.count > 1 {
      problems.append("\(modes[0].spelling) and \(modes[1].spelling) cannot be used together")
    }
    if arguments[.shard] != nil, modes != [.adapter] {
      problems.append("--shard needs an adapter")
    }
    return problems.map { Finding(.usage, $0) }
  }

  // MARK: Reading the file

  private mutating func read(_ file: String) throws(Finding) {
    let text: String = try SourceText.read(file)
    sources[file] = text
    guard let members = try JSON(parsing: text, file: file).members else {
      throw Finding(.syntax, "the settings must be a JSON object", at: SourcePosition(file: file))
    }

    let overridden: [Option] = overriddenByFlags
    for member in members where member.key != Self.schemaKey {
      let position = SourcePosition(file: file, line: member.line, column: member.column)
      do {
        try read(member.value, for: Name(member.key, at: position), ignoring: overridden)
      } catch {
        findings.append(error)
      }
    }
  }

  /// A flag that says how to reach the implementation overrides every setting that does.
  private var overriddenByFlags: [Option] {
    guard Self.modes.contains(where: arguments.isGiven) else { return [] }
    return Self.modes + (arguments.isGiven(.runs) ? [.build, .shard] : [.build])
  }

  private mutating func read(_ json: JSON, for key: Name, ignoring overridden: [Option])
    throws(Finding)
  {
    if key.text == Self.withoutAdapterKey {
      withoutAdapter = try Self.names(in: json, for: key)
      return
    }

    guard let option = CheckCommand.options.first(where: { $0.key == key.text }) else {
      let keys: [String] = CheckCommand.options.map(\.key) + [Self.withoutAdapterKey]
      throw .unknown("setting", key, among: keys)
    }
    guard let value = json.argument(for: option), option.accepts(value) else {
      let shown: String = Spelling.clipped(json.line, to: Self.longestValueShown)
      let message = "\(key.cited) needs \(option.requirement), not \(shown)"
      throw Finding(.type, message, at: key.position)
    }

    if arguments[option] == nil, !overridden.contains(option) {
      set(option, to: value, relativeTo: SpecFiles.folder(of: key.position.file))
    }
  }

  private static func names(in json: JSON, for key: Name) throws(Finding) -> [String] {
    guard let elements = json.elements, elements.allSatisfy({ $0.string != nil }) else {
      throw Finding(.type, "\(key.cited) needs a list of names", at: key.position)
    }
    return elements.compactMap(\.string)
  }

  private mutating func set(_ option: Option, to value: String, relativeTo folder: String) {
    arguments[option] = option.kind == .path ? SpecFiles.resolve(value, in: folder) : value
    if option.kind == .command, !folder.isEmpty {
      folders[option] = folder
    }
  }
}

extension JSON {
  /// A setting as the flag would give it, if it is of the right JSON type.
  fileprivate func argument(for option: Option) -> String? {
    switch option.kind {
    case .flag: bool.map(String.init)
    case .whole, .number: scalar?.number == nil ? nil : scalar?.description
    case .text, .path, .command, .shard, .choice: string
    }
  }
}
