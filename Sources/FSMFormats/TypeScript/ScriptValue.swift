import FSMModel

/// An expression of a script, as far as it can be known without running anything.
struct ScriptValue {
  enum Form {
    case literal(Value)
    /// Of a key that comes again, only the last is here.
    case object([Member])
    case array([ScriptValue])
    /// A function by the last part of its name, as `raise` is in `actions.raise(…)`.
    case call(String, arguments: [ScriptValue])
    /// A function, a name from elsewhere, or anything that has to be worked out.
    case opaque
  }

  struct Member {
    /// A literal, unless it could not be worked out.
    let key: ScriptValue
    let value: ScriptValue
  }

  var form: Form
  var position: SourcePosition
  /// The name by which it was reached, if it was.
  var name: String?

  var literal: Value? {
    guard case .literal(let value) = form else { return nil }
    return value
  }

  /// What it would be as a key, or inside a template.
  var text: String? { literal.map { $0.text ?? $0.description } }

  var members: [Member]? {
    guard case .object(let members) = form else { return nil }
    return members
  }

  var elements: [ScriptValue]? {
    guard case .array(let elements) = form else { return nil }
    return elements
  }

  subscript(key: String) -> ScriptValue? {
    members?.last { $0.key.text == key }?.value
  }
}
