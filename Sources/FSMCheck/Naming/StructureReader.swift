import Foundation

/// Reads one Swift value with all its parts.
///
/// What would differ from run to run never gets in: a closure is left out, a set is sorted, and an
/// address or a way back to an enclosing object is only the name of its type.
struct StructureReader {
  enum Purpose {
    /// The user has chosen the value, and so answers for its being the same in every run.
    case signal
    /// Nobody has. A `UUID` or a `Date` in it is most likely a fresh one, and is not read.
    case state
  }

  private let purpose: Purpose
  private var partsLeft: Int = Limits.valueParts
  /// The objects that are being read, outermost first.
  private var enclosing: [ObjectIdentifier] = []
  /// Whether Swift would describe the value in the same words in every run.
  private var hasStableText: Bool { hasReadAll && !hasSorted }
  private var hasReadAll: Bool = true
  private var hasSorted: Bool = false

  init(for purpose: Purpose, inside owner: Any?) {
    self.purpose = purpose
    if let owner, type(of: owner) is AnyClass { enclosing = [ObjectIdentifier(owner as AnyObject)] }
  }

  /// There is none for a closure.
  mutating func structure(of value: Any, depth: Int = 0) throws(Structure.TooLarge) -> Structure? {
    partsLeft -= 1
    guard partsLeft >= 0 else { throw .sized }
    guard depth <= Limits.valueNesting else { throw .nested }

    if let plain = Runtime.plainValue(of: value) { return .plain(plain) }
    if let type = value as? Any.Type { return named(String(describing: type)) }
    if let name = Runtime.nameOfImportedCase(value) { return named(name) }
    if let bytes = value as? Data, bytes.count <= Limits.listLength {
      return .list(bytes.map { .plain(.int(Int($0))) })
    }

    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .optional:
      guard let wrapped = mirror.children.first?.value else { return .plain(.null) }
      return try structure(of: wrapped, depth: depth) ?? named("closure")
    case .enum:
      return try named(
        Runtime.nameOfCase(value), withParts: Parts.of(value, in: mirror), depth: depth)
    case .tuple:
      return try named("tuple", withParts: Parts.of(value, in: mirror), depth: depth)
    case .collection:
      return .list(try elements(in: mirror, depth: depth))
    case .set:
      return .list(try sorted(elements(in: mirror, depth: depth)))
    case .dictionary:
      return .list(try sorted(elements(in: mirror, depth: depth).map(Self.entry)))
    default:
      return try record(value, in: mirror, depth: depth)
    }
  }

  /// The text of a value that has just been read, where a spec might declare it a `String`.
  func text(of value: Any, whichIs structure: Structure) -> String? {
    guard purpose == .signal, hasStableText, let value = Runtime.unwrapped(value),
      Runtime.plainValue(of: value) == nil, Mirror(reflecting: value).displayStyle != .enum
    else { return nil }

    let text = String(describing: value)
    if case .plain(.string(text)) = structure { return nil }
    // The full name of a private type has an address in it.
    return text.contains("(unknown context at") ? nil : text
  }

  // MARK: - Structs and classes

  private mutating func record(
    _ value: Any, in mirror: Mirror, depth: Int
  ) throws(Structure.TooLarge) -> Structure? {
    let type: any Any.Type = type(of: value)
    let typeName: String = Runtime.name(of: type)
    if let text = Runtime.rawText(of: value) { return named(text) }

    guard !isClosure(type) else {
      hasReadAll = false
      return nil
    }
    guard !isOpaque(value) else {
      hasReadAll = false
      return named(typeName)
    }
    guard !Runtime.isFromLibrary(type) else { return named(String(describing: value)) }

    let isObject: Bool = type is AnyClass
    if isObject { enclosing.append(ObjectIdentifier(value as AnyObject)) }
    defer { if isObject { enclosing.removeLast() } }

    let parts: [Structure.Part] = try read(Parts.of(value, in: mirror), depth: depth)
    let usesDescription: Bool = purpose == .signal && hasStableText && !isObject
    let description: String? =
      usesDescription ? (value as? any CustomStringConvertible)?.description : nil
    return .named(.string(description ?? typeName), parts: parts)
  }

  private func isClosure(_ type: Any.Type) -> Bool {
    let name: String = _typeName(type, qualified: false)
    return name.hasPrefix("(") || name.hasPrefix("@") || name.hasPrefix("nonisolated")
  }

  /// Whether nothing but its type can be said of a value.
  private func isOpaque(_ value: Any) -> Bool {
    let isObject: Bool = type(of: value) is AnyClass
    if isObject, value is any Actor || enclosing.contains(ObjectIdentifier(value as AnyObject)) {
      return true
    }
    guard Runtime.isFromLibrary(type(of: value)) else { return false }

    let isAddress: Bool = value is any _Pointer || value is ObjectIdentifier
    let isFresh: Bool = purpose == .state && (value is UUID || value is Date)
    return isObject || isAddress || isFresh || !(value is any CustomStringConvertible)
  }

  private func named(_ name: String) -> Structure {
    .plain(.string(name))
  }

  private mutating func named(
    _ name: String, withParts unread: [Parts.Part], depth: Int
  ) throws(Structure.TooLarge) -> Structure {
    let parts: [Structure.Part] = try read(unread, depth: depth)
    return parts.isEmpty ? named(name) : .named(.string(name), parts: parts)
  }

  private mutating func read(
    _ unread: [Parts.Part], depth: Int
  ) throws(Structure.TooLarge) -> [Structure.Part] {
    var parts: [Structure.Part] = []
    for (label, part) in unread {
      guard let structure = try structure(of: part, depth: depth + 1) else { continue }
      parts.append((label, structure))
    }
    return parts
  }

  // MARK: - Collections

  private mutating func elements(in mirror: Mirror, depth: Int) throws(Structure.TooLarge)
    -> [Structure]
  {
    var elements: [Structure] = []
    for child in mirror.children {
      elements.append(try structure(of: child.value, depth: depth + 1) ?? named("closure"))
    }
    return elements
  }

  /// A dictionary is the list of its keys, and has the list of their values as its part `values`.
  private static func entry(_ pair: Structure) -> Structure {
    guard case .named(_, let halves) = pair, let key = halves.first?.structure else { return pair }

    let value: [Structure.Part] = halves.dropFirst().map { ("values", $0.structure) }
    return switch key {
    case .plain(let name): .named(name, parts: value)
    case .named(let name, let parts): .named(name, parts: parts + value)
    case .list: pair
    }
  }

  /// Numbers by their size, and anything else by its text.
  private mutating func sorted(_ elements: [Structure]) throws(Structure.TooLarge) -> [Structure] {
    guard elements.count > 1 else { return elements }
    hasSorted = true

    var keyed: [(number: Double, text: String, element: Structure)] = []
    for element in elements {
      let values: [String: Value] = try element.flattened(as: "")
      let number: Double = values[""]?.number ?? 0
      keyed.append((number.isNaN ? 0 : number, Spelling.arguments(values), element))
    }
    return keyed.sorted { ($0.number, $0.text) < ($1.number, $1.text) }.map(\.element)
  }
}
