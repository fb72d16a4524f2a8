import FSMModel

/// The enum that stands for a choice of texts, such as `["card", "cash"]`.
struct ChoiceType: Hashable {
  let name: Identifier
  let texts: [String]
  let cases: [Identifier]

  func name(of text: String) -> Identifier? {
    texts.firstIndex(of: text).map { cases[$0] }
  }
}

/// The enums of one machine. Choices among the same texts share one.
struct ChoiceTypes {
  private(set) var all: [ChoiceType] = []
  private var byTexts: [Set<String>: ChoiceType] = [:]

  /// Each is called what a `type` line calls it, or else after the first thing that has it.
  init(of machine: Machine, named typeNames: [String: ValueType], types: inout NameScope) {
    for declared in machine.declarations {
      guard let texts = declared.type.innermost.texts, byTexts[Set(texts)] == nil else { continue }

      let given: String? = typeNames.inKeyOrder.first {
        $0.value.texts.map(Set.init) == Set(texts)
      }?.key
      let isList: Bool = declared.type.element != nil
      let derived: String = declared.name.text.inCamelCase + (isList ? " element" : "")

      var cases = NameScope.optionalCases
      let choice = ChoiceType(
        name: types.type(given ?? derived, or: "Choice"), texts: texts, cases: cases.values(texts))
      all.append(choice)
      byTexts[Set(texts)] = choice
    }
  }

  func swiftType(of type: ValueType) -> SwiftType {
    let base: SwiftType =
      if let element = type.element {
        .list(swiftType(of: element))
      } else if let choice = type.texts.flatMap({ byTexts[Set($0)] }) {
        .choice(choice)
      } else {
        SwiftType(type.kind)
      }
    let mayBeNil: Bool = type.admit(.null) != nil
    return mayBeNil ? base.optional : base
  }

  func parameters(_ declared: [TypedName]) -> [Vocabulary.Field] {
    var scope = NameScope(reserving: ["precondition", "preconditionFailure"])
    return fields(declared, in: &scope)
  }

  func fields(_ declared: [TypedName], in scope: inout NameScope) -> [Vocabulary.Field] {
    zip(declared, scope.values(declared.map(\.name.text))).map { declared, name in
      Vocabulary.Field(text: declared.name.text, name: name, type: swiftType(of: declared.type))
    }
  }
}

extension ValueType {
  /// The type of what is left once all lists are taken apart.
  var innermost: ValueType { element?.innermost ?? self }

  /// What it may be, if it is a choice of texts.
  var texts: [String]? {
    guard case .choice(let values) = base, kind == .string else { return nil }
    return values.compactMap(\.text).distinct
  }
}

extension Machine {
  /// Its variables, its events' parameters, and the inputs of the rule sets that it consults.
  var declarations: [TypedName] {
    variables.map(\.declaration) + events.flatMap(\.parameters)
      + consultedRuleSets.flatMap(\.inputs)
  }
}
