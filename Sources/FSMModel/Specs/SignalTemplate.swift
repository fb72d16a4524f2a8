/// An event, output or outcome whose arguments are still to be worked out.
package struct SignalTemplate: Sendable {
  package typealias Argument = (label: Name, value: Expr)

  package var name: Name
  package var arguments: [Argument]

  package init(_ name: Name, arguments: [Argument] = []) {
    self.name = name
    self.arguments = arguments
  }

  /// The template that always gives this signal.
  package init(_ signal: Signal, at position: SourcePosition) {
    name = Name(signal.name, at: position)
    arguments = signal.arguments.inKeyOrder.map { label, value in
      (label: Name(label, at: position), value: Expr(.literal(value), at: position))
    }
  }

  package subscript(label: String) -> Expr? {
    arguments.first { $0.label.text == label }?.value
  }

  /// The signal without the arguments that have to be worked out.
  package var constantPart: Signal {
    var signal = Signal(name.text)
    for (label, value) in arguments {
      signal.arguments[label.text] = value.constant
    }
    return signal
  }
}

extension SignalTemplate: CustomStringConvertible {
  /// The template as a spec writes it.
  package var description: String {
    let spelledName: String = Spelling.dottedName(name.text)
    return arguments.isEmpty ? spelledName : spelledName + Self.spell(arguments)
  }

  /// "(b: n + 1, a: 2)", in the order given.
  package static func spell(_ arguments: [Argument]) -> String {
    let labelled: [String] = arguments.map { "\(Spelling.dottedName($0.label.text)): \($0.value)" }
    return "(\(labelled.joined(separator: ", ")))"
  }
}
