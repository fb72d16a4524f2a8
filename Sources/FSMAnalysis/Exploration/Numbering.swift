/// Gives each distinct value the next whole number.
package final class Numbering<Value: Hashable> {
  /// The values, in the order of their numbers.
  package private(set) var values: [Value] = []
  private var numbers: [Value: Int] = [:]

  package init(_ values: [Value] = []) {
    for value in values {
      _ = number(value)
    }
  }

  package var count: Int { values.count }

  package subscript(number: Int) -> Value { values[number] }

  /// The value's number, if it has been given one.
  package func existing(_ value: Value) -> Int? { numbers[value] }

  /// The value's number, which is the next one if the value is new.
  package func number(_ value: Value) -> Int {
    if let known = numbers[value] { return known }

    let next: Int = values.count
    numbers[value] = next
    values.append(value)
    return next
  }
}
