/// Gives each distinct value the next whole number.
package final class Numbering<Value: Hashable> {
  package private(set) var values: [Value] = []
  private var numbers: [Value: Int] = [:]

  package init(_ values: [Value] = []) {
    for value in values { _ = number(value) }
  }

  package var count: Int { values.count }
  package subscript(number: Int) -> Value { values[number] }

  package func existing(_ value: Value) -> Int? { numbers[value] }

  package func number(_ value: Value) -> Int {
    if let known = numbers[value] { return known }
    numbers[value] = values.count
    values.append(value)
    return values.count - 1
  }
}
