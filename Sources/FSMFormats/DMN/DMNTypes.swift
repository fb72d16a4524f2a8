import FSMModel

/// The item definitions of a DMN file, which give a column its type and its allowed values.
struct DMNTypes {
  /// In lower case. Camunda adds its own for numbers.
  private static let builtIn: [String: ValueType.Base] = [
    "string": .string, "boolean": .bool, "number": .double, "double": .double,
    "integer": .int, "int": .int, "long": .int,
  ]

  private var definitions: [String: XMLElement] = [:]
  /// The `<variable>` of each input and decision.
  private var variables: [String: XMLElement] = [:]

  init(_ root: XMLElement) {
    for element in root.children {
      guard let name = element["name"]?.withPlainSpaces else { continue }
      if element.name == "itemDefinition" {
        definitions[name] = element
      } else if let variable = element.child("variable") {
        variables[name] = variable
      }
    }
  }

  /// A column with the type that it names, and what the variable at a dotted path adds to that.
  func column(_ name: Name, typeRef: String?, path: String) -> DecisionTable.Column {
    let own: [XMLElement] = lineage(of: typeRef.flatMap(definition))
    let declarations: [XMLElement] = own + lineage(of: declaration(at: path))

    let typeRefs: [String] = [typeRef].compactMap(\.self) + declarations.compactMap(\.typeRef)
    let base: ValueType.Base? = typeRefs.lazy.compactMap {
      Self.builtIn[$0.unprefixed.lowercased()]
    }.first
    let allowed: LocatedText? = declarations.lazy.compactMap {
      ($0.child("typeConstraint") ?? $0.child("allowedValues"))?.filledCell
    }.first
    return DecisionTable.Column(name: name, type: base.map { ValueType($0) }, allowed: allowed)
  }

  private func definition(_ typeRef: String) -> XMLElement? {
    definitions[typeRef.unprefixed]
  }

  /// A declaration, the definition of its type, and so on.
  private func lineage(of declaration: XMLElement?) -> [XMLElement] {
    guard let declaration else { return [] }
    let all = sequence(first: declaration) { $0.typeRef.flatMap(definition) }
    return Array(all.prefix(Limits.nesting))
  }

  private func declaration(at path: String) -> XMLElement? {
    let names: [String] = path.split(separator: ".").map { String($0.trimmed) }

    return names.dropFirst().reduce(names.first.flatMap { variables[$0] }) { whole, part in
      lineage(of: whole).flatMap { $0.children("itemComponent") }.first { $0["name"] == part }
    }
  }
}

extension XMLElement {
  /// A variable has it as an attribute, and a definition as a child.
  fileprivate var typeRef: String? {
    self["typeRef"] ?? child("typeRef").map { String($0.text.trimmed) }
  }
}

extension String {
  /// DMN 1.1 writes `feel:string`.
  fileprivate var unprefixed: String { cut(at: ":").map { String($0.after) } ?? self }
}
