import Foundation

/// An event's arguments or a rule set's inputs.
///
/// Each is read by name, as whichever type is needed: `try $0.amount`.
@dynamicMemberLookup
public struct FSMArguments: Sendable {
  private let stored: [String: Value]

  /// Wraps values by name.
  public init(_ values: [String: FSMValue]) {
    stored = values.mapValues(\.value)
  }

  init(holding values: [String: Value]) {
    stored = values
  }

  /// The value of this name, as a number, `Bool`, `String`, array, optional, or any type that decodes
  /// from one.
  public subscript<Wanted: Decodable>(dynamicMember name: String) -> Wanted {
    get throws { try self[name] }
  }

  /// The value of a name that is not a Swift identifier.
  public subscript<Wanted: Decodable>(name: String) -> Wanted {
    get throws {
      guard let value = stored[name] else {
        throw AdapterMisuse.missingArgument(name, given: Array(stored.keys))
      }

      do {
        return try value.decoded(as: Wanted.self)
      } catch {
        throw AdapterMisuse.unreadableArgument(name, wanted: Wanted.self, given: value)
      }
    }
  }
}

extension Value {
  fileprivate func decoded<Wanted: Decodable>(as type: Wanted.Type) throws -> Wanted {
    // The commonest types need no decoder.
    switch self {
    case .bool(let flag as Wanted) where type == Bool.self:
      return flag
    case .int(let number as Wanted) where type == Int.self:
      return number
    case .string(let text as Wanted) where type == String.self:
      return text
    case .list where type == String.self || type == String?.self:
      return try Value.string(description).decoded(as: type)
    default:
      let arrayOfOne: String = JSON.array([.scalar(self)]).line
      return try JSONDecoder().decode([Wanted].self, from: Data(arrayOfOne.utf8))[0]
    }
  }
}
