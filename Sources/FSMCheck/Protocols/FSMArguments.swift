import Foundation

/// An event's arguments or a rule set's inputs, read by name as whichever type is needed: `try $0.amount`.
@dynamicMemberLookup
public struct FSMArguments: Sendable {
  private let stored: [String: FSMValue]

  /// Wraps values by name.
  public init(_ values: [String: FSMValue]) { stored = values }

  /// The value of this name, as a number, `Bool`, `String`, optional, or any type that decodes from one.
  public subscript<Wanted: Decodable>(dynamicMember name: String) -> Wanted {
    get throws { try self[name] }
  }

  /// The value of a name that is not a Swift identifier.
  public subscript<Wanted: Decodable>(name: String) -> Wanted {
    get throws {
      guard let value = stored[name] else {
        throw AdapterMisuse(
          description: "the adapter reads \(Spelling.cited(name)), which the spec does not give"
            + NearestName.hint(name, stored.keys))
      }
      switch value {
      case .bool(let flag as Wanted) where Wanted.self == Bool.self: return flag
      case .int(let number as Wanted) where Wanted.self == Int.self: return number
      case .string(let text as Wanted) where Wanted.self == String.self: return text
      default:
        guard
          let decoded = try? JSONDecoder().decode(
            [Wanted].self, from: Data(JSON.array([.scalar(value)]).line.utf8))
        else {
          throw AdapterMisuse(
            description:
              "the adapter reads \(Spelling.cited(name)) as \(Wanted.self), but the spec gives \(value)"
          )
        }
        return decoded[0]
      }
    }
  }
}
