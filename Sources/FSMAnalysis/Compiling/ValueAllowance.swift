import FSMModel

/// Keeps the values that compiled steps number in proportion to the configurations.
///
/// Steps can make far more values than are ever at rest, such as lists beyond their `max`. One that
/// gets no number here leaves its step to the definition, which keeps only what comes to rest.
final class ValueAllowance {
  static let spareValues: Int = 1 << 14

  /// How many have been found. No variable has more values at rest than this.
  var configurations: Int = 0

  func number(of value: Value, in values: Numbering<Value>) -> Int? {
    let hasRoom: Bool = values.count < configurations + Self.spareValues
    return hasRoom ? values.number(value) : values.existing(value)
  }

  func code(for value: Value, of variable: Int, in packing: Packing) -> Int? {
    guard case .index(let values, _) = packing.meanings[variable] else {
      return packing.code(for: value, of: variable)
    }
    return number(of: value, in: values)
  }
}
