extension XMLVocabulary {
  static let scxml: XMLVocabulary = {
    func state(_ attributes: Set<String>) -> Content {
      Content(attributes: attributes.union(["id"]), answersFor: .own)
    }
    func actions(_ attributes: Set<String> = []) -> Content {
      Content(attributes: attributes, answersFor: .all)
    }

    // `initialstate`, `profile` and the `name` of an `<assign>` are from drafts of the standard.
    let elements: [String: Content] = [
      "scxml": state([
        "name", "version", "initial", "initialstate", "datamodel", "binding", "profile",
      ]),
      "state": state(["initial", "initialstate", "src"]),
      "parallel": state(["src"]),
      "final": state([]),
      "history": state(["type"]),
      "initial": Content(attributes: ["id"], children: ["transition"]),
      "transition": actions(["event", "cond", "target", "type"]),
      "onentry": actions(),
      "onexit": actions(),
      "if": actions(["cond"]),
      "elseif": Content(attributes: ["cond"]),
      "else": Content(),
      "raise": Content(attributes: ["event"]),
      "send": Content(
        attributes: [
          "event", "eventexpr", "target", "targetexpr", "type", "typeexpr", "id", "idlocation",
          "delay",
          "delayexpr", "namelist",
        ],
        answersFor: .all),
      "assign": Content(attributes: ["location", "name", "expr"], hasText: true),
      "script": Content(attributes: ["src"], hasText: true),
      "datamodel": Content(children: ["data"]),
      "data": Content(attributes: ["id", "src", "expr"], hasText: true),
    ]

    return XMLVocabulary(
      elements: elements, editors: ["fsm", "qt", "viz", "visual", "editor", "layout"])
  }()
}
