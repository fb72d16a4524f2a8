/// Finds the payload of an enum's case, and the stored properties of a struct or a class, under the
/// names that their source gives them.
enum Parts {
  typealias Part = (label: String, value: Any)

  /// The property that `@Observable` adds. It also puts an underscore before all the others.
  private static let registrarLabel: String = "_$observationRegistrar"

  static func of(_ value: Any) -> [Part] {
    of(value, in: Mirror(reflecting: value))
  }

  /// The same for a value whose mirror has been made already.
  static func of(_ value: Any, in mirror: Mirror) -> [Part] {
    switch mirror.displayStyle {
    case .enum:
      return mirror.children.first.map { ofPayload($0.value) } ?? []
    case .struct, .class:
      let isOpen: Bool =
        !Runtime.isFromLibrary(type(of: value)) && Runtime.rawText(of: value) == nil
      return isOpen ? properties(in: mirror) : []
    case .tuple:
      return elements(ofTuple: mirror)
    default:
      return []
    }
  }

  /// A tuple or a struct gives a part for each of its own. Anything else is one part, and so is a
  /// struct with a description of its own.
  private static func ofPayload(_ payload: Any) -> [Part] {
    let mirror = Mirror(reflecting: payload)
    switch mirror.displayStyle {
    case .tuple:
      return elements(ofTuple: mirror)
    case .struct where !(payload is any CustomStringConvertible) && !mirror.children.isEmpty:
      return Runtime.isFromLibrary(type(of: payload)) ? [("_0", payload)] : properties(in: mirror)
    default:
      return [("_0", payload)]
    }
  }

  private static func elements(ofTuple mirror: Mirror) -> [Part] {
    mirror.children.enumerated().map { index, child in
      // `Mirror` calls the unlabelled parts of a tuple ".0", ".1" and so on.
      guard let label = child.label, !label.hasPrefix(".") else {
        return ("_\(index)", child.value)
      }
      return (label, child.value)
    }
  }

  private static func properties(in mirror: Mirror) -> [Part] {
    let levels = sequence(first: mirror) { level in
      level.superclassMirror.flatMap { Runtime.isFromLibrary($0.subjectType) ? nil : $0 }
    }
    return levels.flatMap { level in
      let stored: [Part] = elements(ofTuple: level)
      let isObservable: Bool = stored.contains { $0.label == registrarLabel }

      // The compiler's own properties, such as the storage of a `lazy` one, have a dollar sign.
      return stored.filter { !$0.label.contains("$") }.map { property in
        asDeclared(property, isObservable: isObservable)
      }
    }
  }

  /// A property without what a macro or a property wrapper has made of it.
  private static func asDeclared(_ property: Part, isObservable: Bool) -> Part {
    guard property.label.hasPrefix("_") else { return property }

    let bare = String(property.label.dropFirst())
    if let wrapped = Mirror(reflecting: property.value).descendant("wrappedValue") {
      return (bare, wrapped)
    }
    return isObservable ? (bare, property.value) : property
  }
}
