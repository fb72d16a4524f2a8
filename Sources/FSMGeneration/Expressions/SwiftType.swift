import FSMModel

/// The type of a value in generated code.
indirect enum SwiftType: Hashable {
  case bool, int, double, string, duration
  case choice(ChoiceType)
  case list(SwiftType)
  case optional(SwiftType)
  /// One of these literals, which may become a `String` or the case of a choice.
  case texts(Set<String>)
  /// What `nil` wraps and `[]` holds. It goes with any type.
  case never

  init(_ kind: ValueKind) {
    self =
      switch kind {
      case .bool: .bool
      case .int: .int
      case .double: .double
      case .string: .string
      case .list(let element): .list(SwiftType(element))
      case .null, .any: .never
      }
  }

  var isOptional: Bool { unwrapped != self }
  var optional: SwiftType { .optional(unwrapped) }

  var unwrapped: SwiftType {
    guard case .optional(let wrapped) = self else { return self }
    return wrapped
  }

  var element: SwiftType? {
    guard case .list(let element) = unwrapped else { return nil }
    return element
  }

  /// The type that is left where nothing more is known.
  var concrete: SwiftType {
    switch self {
    case .texts, .never: .string
    case .list(let element): .list(element.concrete)
    case .optional(let wrapped): .optional(wrapped.concrete)
    case .bool, .int, .double, .string, .duration, .choice: self
    }
  }

  /// Whether Swift could not tell it from an expression that has it.
  var isUnknown: Bool {
    switch self {
    case .never: true
    case .list(let inner), .optional(let inner): inner.isUnknown
    default: false
    }
  }

  /// The narrowest type that holds the values of both, if there is one.
  func joined(with other: SwiftType) -> SwiftType? {
    switch (self, other) {
    case (_, self), (_, .never):
      self
    case (.never, _):
      other
    case (.optional, _), (_, .optional):
      unwrapped.joined(with: other.unwrapped)?.optional
    case (.list(let own), .list(let others)):
      own.joined(with: others).map(SwiftType.list)
    case (.int, .double), (.double, .int):
      .double
    case (.texts(let own), .texts(let others)):
      .texts(own.union(others))
    case (.choice(let choice), .texts(let texts)), (.texts(let texts), .choice(let choice)):
      texts.isSubset(of: choice.texts) ? .choice(choice) : .string
    default:
      isText && other.isText ? .string : nil
    }
  }

  private var isText: Bool {
    switch self {
    case .string, .choice, .texts: true
    default: false
    }
  }
}

extension SwiftType: CustomStringConvertible {
  var description: String {
    switch self {
    case .bool: "Bool"
    case .int: "Int"
    case .double: "Double"
    case .string, .texts, .never: "String"
    case .duration: "Duration"
    case .choice(let choice): choice.name.description
    case .list(let element): "[\(element)]"
    case .optional(let wrapped): "\(wrapped)?"
    }
  }
}
