extension JSONVocabulary {
  private static let named: Shape = .oneOrMany(.either(.text, .object))

  /// Guards and actions are opaque, so the data that they work on means nothing either.
  static let xstateState: Self = .init(
    noun: "a state",
    keys: [
      "id": .text,
      "type": .word(oneOf: ["atomic", "compound", "parallel", "final", "history"]),
      "parallel": .flag,
      "history": .either(.flag, .word(oneOf: ["shallow", "deep"])),
      "target": .text,
      "initial": .either(.text, .object),
      "states": .object,
      "on": .anything, "after": .either(.object, .list(of: .object)), "always": named,
      "onDone": named,
      "invoke": .oneOrMany(.object),
      "entry": named, "exit": named, "onEntry": named, "onExit": named, "activities": named,
    ],
    decoration: [
      "context", "data", "description", "input", "key", "meta", "output", "tags", "version",
      "$schema",
      "types", "schema", "schemas", "tsTypes", "predictableActionArguments", "preserveActionOrder",
      "strict",
    ])

  /// In a list under `on` or `after`, a transition has its `event` or `delay` with it.
  static let xstateTransition: Self = .init(
    noun: "a transition",
    keys: [
      "target": .oneOrMany(.text), "actions": named, "guard": .either(.text, .object),
      "cond": .either(.text, .object), "in": .either(.text, .object), "reenter": .flag,
      "internal": .flag,
      "event": .text, "delay": .anything,
    ],
    decoration: ["description", "meta"])

  static let xstateInvocation: Self = .init(
    noun: "an invocation",
    keys: [
      "id": .text, "src": .either(.text, .object), "onDone": named, "onError": named,
      "onSnapshot": named,
    ],
    decoration: ["input", "data", "meta", "description", "systemId", "autoForward"])
}
