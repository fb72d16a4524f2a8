/// Finds the spec's names for the user's values, asking nothing of their types.
package enum Reflection {
  /// One name, or one for each element of a collection.
  package static func names<Value>(of value: Value) -> [String] {
    if let name = caseName(of: value) { return [name] }
    if let text = value as? String { return [text] }
    return elements(of: value).map { signal(for: $0).name }
  }

  /// A function that does the same as `names(of:)`.
  ///
  /// A value that is one plain byte, as most enums are, is looked at only once.
  static func rememberingNames<Value>() -> (Value) -> [String] {
    guard _isPOD(Value.self), MemoryLayout<Value>.size == 1 else { return names }

    var namesByByte = [[String]?](repeating: nil, count: Int(UInt8.max) + 1)
    return { value in
      let byte = Int(unsafeBitCast(value, to: UInt8.self))
      if let remembered = namesByByte[byte] { return remembered }

      let found: [String] = names(of: value)
      namesByByte[byte] = found
      return found
    }
  }

  /// An enum by its case and anything else by its type, with its labelled values as arguments.
  package static func signal(for value: Any) -> FSMSignal {
    if let text = value as? String { return FSMSignal(text) }
    if let signal = value as? FSMSignal { return signal }
    if let type = value as? Any.Type { return FSMSignal(name(of: type)) }
    if let plain = plainValue(of: value) { return FSMSignal(plain.text ?? plain.description) }

    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .optional:
      guard let wrapped = mirror.children.first?.value else { return FSMSignal("nil") }
      return signal(for: wrapped)
    case .enum:
      let name: String = caseNameOrDescription(of: value)
      guard let payload = mirror.children.first?.value else { return FSMSignal(name) }
      return FSMSignal(name, arguments: arguments(inPayload: payload))
    default:
      if let rawValue = (value as? any RawRepresentable)?.rawValue as? String {
        return FSMSignal(rawValue)
      }
      return FSMSignal(name(of: type(of: value)), arguments: arguments(in: mirror))
    }
  }

  /// A signal for each element of a collection, none for `nil`, and one for anything else.
  package static func signals(for value: Any) -> [FSMSignal] {
    elements(of: value).map(signal)
  }

  /// A number, `Bool` or text as it is, an enum by its case, and anything else by its description.
  package static func value(of value: Any?) -> FSMValue {
    guard let value else { return .null }
    if let plain = plainValue(of: value) { return plain }

    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .optional {
      return self.value(of: mirror.children.first?.value)
    }
    return .string(caseNameOrDescription(of: value))
  }

  // MARK: - The parts of a value

  /// The value itself, if it is of a kind that a spec has too.
  private static func plainValue(of value: Any) -> FSMValue? {
    // By type, not by cast: on Apple's systems a number can bridge to Bool.
    if type(of: value) == Bool.self { return (value as? Bool).map(FSMValue.bool) }

    switch value {
    case let given as FSMValue:
      return given
    case let text as any StringProtocol:
      return .string(String(text))
    case let character as Character:
      return .string(String(character))
    case let number as any BinaryInteger:
      guard let whole = Int(exactly: number) else { return .double(Double(number)) }
      return .int(whole)
    case let number as any BinaryFloatingPoint:
      return .double(Double(number))
    default:
      return nil
    }
  }

  /// What is inside any nesting of optionals, collections and tuples.
  private static func elements(of value: Any) -> [Any] {
    if value is String { return [value] }

    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .optional, .collection, .tuple:
      return mirror.children.flatMap { elements(of: $0.value) }
    case .set:
      // A set's own order differs from run to run.
      let members: [Any] = mirror.children.map(\.value)
      return members.sorted { signal(for: $0).description < signal(for: $1).description }
    default:
      return [value]
    }
  }

  /// A tuple or a struct gives an argument for each part. Anything else is one argument, and so is
  /// a struct with a description of its own.
  private static func arguments(inPayload payload: Any) -> [String: FSMValue] {
    let mirror = Mirror(reflecting: payload)
    switch mirror.displayStyle {
    case .tuple:
      return arguments(in: mirror)
    case .struct where !(payload is any CustomStringConvertible):
      return arguments(in: mirror)
    default:
      return [argumentName(label: nil, index: 0): value(of: payload)]
    }
  }

  private static func arguments(in mirror: Mirror) -> [String: FSMValue] {
    var arguments: [String: FSMValue] = [:]
    for (index, child) in mirror.children.enumerated() {
      arguments[argumentName(label: child.label, index: index)] = value(of: child.value)
    }
    return arguments
  }

  // MARK: - Names

  private static func argumentName(label: String?, index: Int) -> String {
    // `Mirror` calls the unlabelled parts of a tuple ".0", ".1" and so on.
    guard let label, !label.hasPrefix(".") else { return "_\(index)" }
    return label
  }

  /// The name of an enum's case. An optional does not count as an enum.
  private static func caseName<Value>(of value: Value) -> String? {
    guard let characters = enumCaseName(value) else { return nil }
    let name = String(cString: characters)

    // A mirror is slow to make, so the name is asked first.
    let mayBeOptional: Bool = name == "some" || name == "none"
    if mayBeOptional, Mirror(reflecting: value).displayStyle == .optional { return nil }
    return name
  }

  private static func caseNameOrDescription(of value: Any) -> String {
    // This call opens the `Any`, so that the runtime is asked about the type inside it.
    caseName(of: value) ?? String(describing: value)
  }

  /// A type's own name, without its module, its enclosing types or its generic arguments.
  private static func name(of type: Any.Type) -> String {
    String(String(describing: type).prefix { $0 != "<" })
  }
}

/// The runtime's own name for an enum's case, or `nil` for anything else.
///
/// `Mirror` gives no label for a case without a payload, and `String(describing:)` gives way to
/// `CustomStringConvertible`. This is the entry point that the standard library's printing uses.
@_silgen_name("swift_EnumCaseName")
private func enumCaseName<Value>(_ value: Value) -> UnsafePointer<CChar>?
