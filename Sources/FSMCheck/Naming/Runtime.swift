/// What Swift's runtime can say of one value, without looking inside it.
enum Runtime {
  /// The modules whose types keep their properties to themselves. Those are no part of an app's
  /// state, and differ from one platform to the next.
  private static let libraries: Set<Substring> = [
    "Swift", "_Concurrency", "Synchronization", "Observation", "Combine", "Dispatch", "os",
    "Foundation", "FoundationEssentials", "FoundationInternationalization", "FoundationNetworking",
    "FSMCheck",
  ]
  /// The module of all that is imported from C and Objective-C.
  private static let importedModule: Substring = "__C"

  /// The value itself, if it is of a kind that a spec has too.
  static func plainValue(of value: Any) -> Value? {
    // By type, not by cast: on Apple's systems a number can bridge to Bool.
    let type: any Any.Type = type(of: value)
    if type == Bool.self { return (value as? Bool).map(Value.bool) }

    // A cast to a protocol is slow, and the commonest values can do without one.
    if type == Int.self { return (value as? Int).map(Value.int) }
    if type == String.self { return (value as? String).map(Value.string) }
    if let given = value as? FSMValue { return given.value }
    if caseName(of: value) != nil { return nil }

    switch value {
    case let text as any StringProtocol:
      return .string(String(text))
    case let character as Character:
      return .string(String(character))
    case let number as any BinaryInteger:
      guard let whole = Int(exactly: number) else { return .double(Double(number)) }
      return .int(whole)
    case let number as any BinaryFloatingPoint where number is Float:
      // As it is written. Widened exactly, 0.1 would be 0.10000000149.
      return Double("\(number)").map(Value.double)
    case let number as any BinaryFloatingPoint:
      return .double(Double(number))
    default:
      return nil
    }
  }

  /// What is inside any number of optionals.
  static func unwrapped(_ value: Any) -> Any? {
    guard let name = anyCaseName(of: value), isOptional(value, inCase: name) else { return value }
    return Mirror(reflecting: value).children.first.flatMap { unwrapped($0.value) }
  }

  static func rawText(of value: Any) -> String? {
    (value as? any RawRepresentable)?.rawValue as? String
  }

  /// Whether a struct or a class has nothing but its type to be named after.
  static func isNamedByType(_ value: Any) -> Bool {
    plainValue(of: value) == nil && rawText(of: value) == nil && nameOfImportedCase(value) == nil
      && !(value is FSMSignal)
  }

  // MARK: - Cases

  /// The name of an enum's case. An optional does not count as an enum.
  static func caseName<Subject>(of value: Subject) -> String? {
    guard let name = anyCaseName(of: value), !isOptional(value, inCase: name) else { return nil }
    return name
  }

  /// The same for a value that is known to be an enum.
  static func nameOfCase(_ value: Any) -> String {
    // This call opens the `Any`, so that the runtime is asked about the type inside it.
    caseName(of: value) ?? nameOfImportedCase(value) ?? String(describing: value)
  }

  /// A C enum has no names at run time, so it goes by its description or its number.
  static func nameOfImportedCase(_ value: Any) -> String? {
    guard module(of: type(of: value)) == importedModule else { return nil }

    // Its conformance to `RawRepresentable` exists only if the program has used it somewhere.
    let stored: Any? = Mirror(reflecting: value).descendant("rawValue")
    guard let rawValue = (value as? any RawRepresentable)?.rawValue ?? stored,
      rawValue is any BinaryInteger
    else { return nil }

    let description: String? = (value as? any CustomStringConvertible)?.description
    return description ?? "\(name(of: type(of: value)))(rawValue: \(rawValue))"
  }

  private static func anyCaseName<Subject>(of value: Subject) -> String? {
    enumCaseName(value).map { String(cString: $0) }
  }

  private static func isOptional<Subject>(_ value: Subject, inCase name: String) -> Bool {
    // A mirror is slow to make, so the name is asked first.
    (name == "some" || name == "none") && Mirror(reflecting: value).displayStyle == .optional
  }

  // MARK: - Types

  /// A type's own name, without its module, its enclosing types or its generic arguments.
  static func name(of type: Any.Type) -> String {
    String(_typeName(type, qualified: false).prefix { $0 != "<" })
  }

  static func isFromLibrary(_ type: Any.Type) -> Bool {
    libraries.contains(module(of: type))
  }

  private static func module(of type: Any.Type) -> Substring {
    _typeName(type, qualified: true).prefix { $0 != "." }
  }
}

/// The runtime's own name for an enum's case, or `nil` for anything else.
///
/// `Mirror` gives no label for a case without a payload, and `String(describing:)` gives way to
/// `CustomStringConvertible`. This is the entry point that the standard library's printing uses.
@_silgen_name("swift_EnumCaseName")
private func enumCaseName<Subject>(_ value: Subject) -> UnsafePointer<CChar>?
