/// The runtime's own name for an enum's case, or `nil` for anything else.
///
/// `Mirror` gives no label for a case without a payload, and `String(describing:)` gives way to
/// `CustomStringConvertible`. This is the entry point that the standard library's printing uses.
@_silgen_name("swift_EnumCaseName")
private func enumCaseName<Value>(_ value: Value) -> UnsafePointer<CChar>?

/// Finds the spec's names for the user's values, asking nothing of their types.
package enum Reflection {
  /// One name, or one for each element of a collection.
  package static func names<Value>(of value: Value) -> [String] {
    if let name = caseName(of: value) { return [name] }
    if let text = value as? String { return [text] }
    return elements(of: value).map { signal(for: $0).name }
  }

  /// The same as `names(of:)`. A value that is one plain byte, as most enums are, is looked at only once.
  static func rememberingNames<Value>() -> (Value) -> [String] {
    guard _isPOD(Value.self), MemoryLayout<Value>.size == 1 else { return names }
    var known: [[String]?] = Array(repeating: nil, count: 256)
    return { value in
      let byte = Int(unsafeBitCast(value, to: UInt8.self))
      if let names = known[byte] { return names }
      known[byte] = names(of: value)
      return known[byte] ?? []
    }
  }

  /// An enum by its case and anything else by its type, with its labelled values as arguments.
  package static func signal(for value: Any) -> FSMSignal {
    if let text = value as? String { return FSMSignal(text) }
    if let signal = value as? FSMSignal { return signal }
    if let type = value as? Any.Type { return FSMSignal(name(of: type)) }
    if let plain = plainValue(value) { return FSMSignal(plain.text ?? plain.description) }
    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .optional: return mirror.children.first.map { signal(for: $0.value) } ?? FSMSignal("nil")
    case .enum:
      let name: String = openedCaseName(of: value) ?? String(describing: value)
      guard let payload = mirror.children.first?.value else { return FSMSignal(name) }
      let inner = Mirror(reflecting: payload)
      let hasParts: Bool =
        inner.displayStyle == .tuple
        || inner.displayStyle == .struct && !(payload is any CustomStringConvertible)
      return FSMSignal(
        name, arguments: hasParts ? arguments(in: inner) : ["_0": self.value(of: payload)])
    default:
      if let raw = (value as? any RawRepresentable)?.rawValue as? String { return FSMSignal(raw) }
      return FSMSignal(name(of: type(of: value)), arguments: arguments(in: mirror))
    }
  }

  /// A signal for each element of a collection, none for `nil`, and one for anything else.
  package static func signals(for value: Any) -> [FSMSignal] { elements(of: value).map(signal) }

  package static func value(of value: Any?) -> FSMValue {
    guard let value else { return .null }
    if let plain = plainValue(value) { return plain }
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .optional { return self.value(of: mirror.children.first?.value) }
    return .string(openedCaseName(of: value) ?? String(describing: value))
  }

  private static func plainValue(_ value: Any) -> FSMValue? {
    // By type, not by cast: on Apple's systems a number can bridge to Bool.
    if type(of: value) == Bool.self { return (value as? Bool).map(FSMValue.bool) }
    switch value {
    case let given as FSMValue: return given
    case let text as any StringProtocol: return .string(String(text))
    case let character as Character: return .string(String(character))
    case let number as any BinaryInteger:
      return Int(exactly: number).map(FSMValue.int) ?? .double(Double(number))
    case let number as any BinaryFloatingPoint: return .double(Double(number))
    default: return nil
    }
  }

  private static func elements(of value: Any) -> [Any] {
    if value is String { return [value] }
    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .optional: return mirror.children.flatMap { elements(of: $0.value) }
    case .collection, .tuple: return mirror.children.flatMap { elements(of: $0.value) }
    case .set:
      return mirror.children.map(\.value).sorted {
        signal(for: $0).description < signal(for: $1).description
      }
    default: return [value]
    }
  }

  private static func arguments(in mirror: Mirror) -> [String: FSMValue] {
    var result: [String: FSMValue] = [:]
    for (index, child) in mirror.children.enumerated() {
      result[child.label.flatMap { $0.hasPrefix(".") ? nil : $0 } ?? "_\(index)"] = value(
        of: child.value)
    }
    return result
  }

  private static func caseName<Value>(of value: Value) -> String? {
    guard let name = enumCaseName(value).map({ String(cString: $0) }) else { return nil }
    return (name == "some" || name == "none") && Mirror(reflecting: value).displayStyle == .optional
      ? nil : name
  }

  private static func openedCaseName(of value: Any) -> String? {
    func opened<Value>(_ value: Value) -> String? { caseName(of: value) }
    return opened(value)
  }

  /// A type's own name, without its module, its enclosing types or its generic arguments.
  private static func name(of type: Any.Type) -> String {
    String(String(describing: type).prefix { $0 != "<" })
  }
}
