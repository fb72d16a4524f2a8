import FSMModel

/// Each GraphWalker model has variables of its own, and shares only those under `global.`. In one
/// machine, a name that several use gets its model's before it: `Cart_n`.
struct GraphWalkerScopes {
  private static let shared: String = "global."

  /// The names that are assigned somewhere, and used by more than one model or as a global too.
  private let clashing: Set<String>
  /// What each model puts before them.
  private let prefixes: [String]

  /// - Parameter declared: The variables of the importing spec, each of which is one variable.
  init(_ models: [JSON], declared: [String]) {
    let scripts: [[String]] = models.map { model in
      ([model] + model.list("vertices") + model.list("edges")).flatMap { element in
        element.statements + [element.text("guard")].compactMap(\.self)
      }
    }

    var users: [String: Set<Int?>] = [:]
    for (model, own) in scripts.enumerated() {
      for script in own {
        _ = Self.renaming(in: script) { name, isGlobal in
          users[name, default: []].insert(isGlobal ? nil : model)
          return name
        }
      }
    }

    let assigned: Set<String> = Set(scripts.joined().flatMap(Script.namesAssigned))
    clashing = assigned.subtracting(declared).filter { users[$0, default: []].count > 1 }

    let names: [String] = models.map { $0.text("name") ?? "" }
    let areUsable: Bool = names.allSatisfy(Spelling.isIdentifier) && names.distinct == names
    prefixes = areUsable ? names : names.indices.map { "model\($0 + 1)" }
  }

  /// A script of one model, with the names that its variables have in the machine.
  func script(_ text: String, of model: Int) -> String {
    guard !clashing.isEmpty else { return text }
    return Self.renaming(in: text) { name, isGlobal in
      clashing.contains(name) && !isGlobal ? "\(prefixes[model])_\(name)" : name
    }
  }

  /// Replaces each name that is outside quotes, and is no member of anything but `global`.
  private static func renaming(
    in script: String, by rename: (String, _ isGlobal: Bool) -> String
  ) -> String {
    var rest: Substring = script[...]
    var result = ""

    while let first = rest.first {
      let piece: Substring
      if first == "\"" || first == "'" {
        piece = rest.prefix(2 + rest.dropFirst().prefix { $0 != first }.count)
        result += piece
      } else if let word = rest.prefix(while: { $0.isLetter || $0.isNumber || $0 == "_" }).nonEmpty
      {
        piece = word
        let isGlobal: Bool = result.hasSuffix(shared)
        let isName: Bool =
          (isGlobal || result.last != ".") && !rest.hasPrefix(shared) && !first.isNumber
        result += isName ? rename(String(word), isGlobal) : String(word)
      } else {
        piece = rest.prefix(1)
        result += piece
      }
      rest = rest[piece.endIndex...]
    }
    return result
  }
}
