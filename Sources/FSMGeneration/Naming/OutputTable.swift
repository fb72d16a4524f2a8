import FSMModel

/// The cases of `Output`: what the spec emits, and what the app must do about timers and calls.
struct OutputTable {
  enum Key: Hashable {
    case emitted(String)
    case call(String)
    case cancelCall(String)
    case startTimer(Int)
    case cancelTimer(Int)
  }

  /// In the order in which they are declared.
  private(set) var keys: [Key] = []
  private var signatures: [Key: Vocabulary.Signature] = [:]

  init(of machine: Machine, vocabulary: Vocabulary) throws(Finding) {
    let uses: [Use] = try Self.uses(in: machine, vocabulary: vocabulary)
    let usesByKey: [Key: [Use]] = Dictionary(grouping: uses, by: \.key)

    keys = uses.map(\.key).distinct
    keys += machine.calls.map(\.name).distinct.map(Key.cancelCall)
    keys += machine.timers.indices.flatMap { [Key.startTimer($0), .cancelTimer($0)] }

    var cases = NameScope.cases
    for (key, name) in zip(keys, cases.values(keys.map(machine.words), or: "output")) {
      let fields: [Vocabulary.Field] =
        if case .startTimer = key {
          [Vocabulary.Field(text: "after", name: Identifier(bare: "after"), type: .duration)]
        } else {
          try Self.fields(fitting: usesByKey[key, default: []])
        }
      signatures[key] = Vocabulary.Signature(name: name, fields: fields)
    }
  }

  var isEmpty: Bool { keys.isEmpty }

  subscript(key: Key) -> Vocabulary.Signature { signatures[key]! }

  // MARK: The types of arguments

  /// One `emit` or `calls` of the spec.
  private struct Use {
    let key: Key
    let name: Name
    let arguments: [(label: String, type: SwiftType)]
  }

  private static func uses(in machine: Machine, vocabulary: Vocabulary) throws(Finding) -> [Use] {
    var uses: [Use] = []

    func note(_ key: Key, _ template: SignalTemplate, on trigger: Trigger) throws(Finding) {
      let declared: [TypedName] = trigger.name.map { machine.parameters(of: .event($0)) } ?? []
      let parameters: [Vocabulary.Field] = vocabulary.choices.parameters(declared)
      let translator = Translator(vocabulary: vocabulary, parameters: parameters)
      let arguments = try template.arguments.map { argument throws(Finding) in
        (label: argument.label.text, type: try translator.type(of: argument.value))
      }
      uses.append(Use(key: key, name: template.name, arguments: arguments))
    }

    for transition in machine.transitions {
      for case .emit(let output) in transition.actions {
        try note(.emitted(output.name.text), output, on: transition.trigger)
      }
    }
    for case .emit(let output) in machine.states.flatMap({ $0.entry + $0.exit }) {
      try note(.emitted(output.name.text), output, on: .auto)
    }
    for call in machine.calls {
      try note(.call(call.name), call.template, on: .auto)
    }
    return uses
  }

  /// An argument that some uses leave out is optional.
  private static func fields(fitting uses: [Use]) throws(Finding) -> [Vocabulary.Field] {
    let labels: [String] = uses.flatMap(\.arguments).map(\.label).distinct
    var scope = NameScope()
    return try zip(labels, scope.values(labels)).map { label, name throws(Finding) in
      var shared: SwiftType = .never
      for use in uses {
        let own: SwiftType = use.arguments.first { $0.label == label }?.type ?? .optional(.never)
        guard let joined = shared.joined(with: own) else {
          let message = """
            \(Spelling.cited(label)) of \(use.name.cited) is \(own) here and \(shared) elsewhere, \
            but in Swift it needs one type
            """
          throw Finding(.unsupported, message, at: use.name.position)
        }
        shared = joined
      }
      return Vocabulary.Field(text: label, name: name, type: shared.concrete)
    }
  }
}

extension Machine {
  fileprivate func words(for output: OutputTable.Key) -> String {
    switch output {
    case .emitted(let name), .call(let name): name
    case .cancelCall(let name): "cancel \(name.inCamelCase)"
    case .startTimer(let timer): "start \(words(forTimer: timer))"
    case .cancelTimer(let timer): "cancel \(words(forTimer: timer))"
    }
  }
}
