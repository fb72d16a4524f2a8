/// A value that a spec and an implementation exchange: an argument, a rule input or a variable.
///
/// A list or a struct is given as text here. Adapters find its parts by themselves.
public enum FSMValue: Hashable, Sendable {
  // Programs switch over these cases, so there can never be another. The package has `Value`.

  /// No value: `nil` in a spec.
  case null
  /// True or false.
  case bool(Bool)
  /// A whole number.
  case int(Int)
  /// A number with a fraction.
  case double(Double)
  /// Text, or the name of an enum's case.
  case string(String)

  package init(_ value: Value) {
    self =
      switch value {
      case .null: .null
      case .bool(let truth): .bool(truth)
      case .int(let number): .int(number)
      case .double(let number): .double(number)
      case .string(let text): .string(text)
      case .list: .string(value.description)
      }
  }

  package var value: Value {
    switch self {
    case .null: .null
    case .bool(let truth): .bool(truth)
    case .int(let number): .int(number)
    case .double(let number): .double(number)
    case .string(let text): .string(text)
    }
  }
}

extension FSMValue: CustomStringConvertible {
  /// The value as a spec writes it.
  public var description: String { value.description }
}

extension Fields {
  /// The values as users' code sees them: one that has parts is its text, where it has any.
  package var publicValues: [String: FSMValue] {
    get {
      var shown: [String: FSMValue] = [:]
      for (name, value) in values where !isPart(name) {
        shown[name] = texts[name].map(FSMValue.string) ?? FSMValue(value)
      }
      return shown
    }
    set {
      let old: [String: FSMValue] = publicValues
      for name in Set(old.keys).union(newValue.keys) where old[name] != newValue[name] {
        remove(name)
        values[name] = newValue[name]?.value
      }
    }
  }
}
