import FSMModel

/// Packs a configuration into a few machine words: a number for its states, and a bit field for each variable.
struct Packing {
  struct Field {
    var word: Int = 0
    var shift: UInt64 = 0
    var mask: UInt64
    /// What a field of zero bits stands for, where the field holds a number itself.
    var base: Int = 0

    init(largest: UInt64, base: Int = 0) {
      mask = largest == 0 ? 0 : .max >> UInt64(largest.leadingZeroBitCount)
      self.base = base
    }

    @inline(__always)
    func read(_ key: UnsafePointer<UInt64>) -> Int {
      Int(truncatingIfNeeded: key[word] &>> shift & mask) &+ base
    }

    @inline(__always)
    func write(_ value: Int, to key: UnsafeMutablePointer<UInt64>) {
      key[word] =
        key[word] & ~(mask &<< shift) | UInt64(truncatingIfNeeded: value &- base) &<< shift
    }
  }

  /// What the number in a variable's field means.
  enum Meaning {
    case number(ClosedRange<Int>)
    case flag
    /// An index into a list of values, which for an open type grows as they turn up.
    case index(Numbering<FSMValue>, isFixed: Bool)
  }

  /// The active states and what the histories remember.
  struct Control: Hashable {
    var leaves: [Int]
    var history: [[Int]]
  }

  private(set) var fields: [Field] = []
  private(set) var meanings: [Meaning] = []
  private(set) var controlField: Field
  private(set) var controls: Numbering<Control> = .init()
  private(set) var words: Int = 1
  /// The bits in use in the last word.
  private(set) var bits: Int = 0

  init(_ machine: Machine) {
    controlField = Field(largest: Self.mostControls(of: machine) - 1)
    for variable in machine.variables {
      let type: ValueType = variable.declaration.type
      let (field, meaning): (Field, Meaning) =
        switch (type.base, type.isOptional, type.allValues) {
        case (.bool, false, _): (Field(largest: 1), .flag)
        case (.int, false, _): (Field(largest: .max), .number(.min ... .max))
        case (.range(let range), false, _):
          (Field(largest: UInt64(range.span), base: range.lowerBound), .number(range))
        case (_, _, let all?):
          (Field(largest: UInt64(all.count - 1)), .index(Numbering(all), isFixed: true))
        default: (Field(largest: UInt64(UInt32.max)), .index(Numbering(), isFixed: false))
        }
      fields.append(place(field))
      meanings.append(meaning)
    }
    controlField = place(controlField)
  }

  mutating func pack(_ configuration: Configuration, into key: UnsafeMutablePointer<UInt64>) {
    key.update(repeating: 0, count: words)
    controlField.write(
      controls.number(Control(leaves: configuration.leaves, history: configuration.history)),
      to: key)
    for (variable, value) in configuration.values.enumerated() {
      fields[variable].write(code(value, for: variable), to: key)
    }
  }

  func unpack(_ key: UnsafePointer<UInt64>) -> Configuration {
    let control: Control = controls[controlField.read(key)]
    return Configuration(
      leaves: control.leaves, history: control.history,
      values: fields.indices.map { value(fields[$0].read(key), of: $0) })
  }

  mutating func code(_ value: FSMValue, for variable: Int) -> Int {
    switch (meanings[variable], value) {
    case (.index(let values, _), _): return values.number(value)
    case (_, .int(let number)): return number
    default: return value == .bool(true) ? 1 : 0
    }
  }

  func value(_ code: Int, of variable: Int) -> FSMValue {
    switch meanings[variable] {
    case .number: .int(code)
    case .flag: .bool(code != 0)
    case .index(let values, _): values[code]
    }
  }

  private mutating func place(_ field: Field) -> Field {
    if bits + field.mask.nonzeroBitCount > 64 { (words, bits) = (words + 1, 0) }
    var placed: Field = field
    (placed.word, placed.shift) = (words - 1, UInt64(bits))
    bits += field.mask.nonzeroBitCount
    return placed
  }

  private static func mostControls(of machine: Machine) -> UInt64 {
    let ceiling = Double(UInt32.max)
    func ways(_ state: Int) -> Double {
      let inner: [Double] = machine.states[state].children.map(ways)
      return min(
        ceiling,
        inner.isEmpty
          ? 1 : machine.states[state].kind == .parallel ? inner.reduce(1, *) : inner.reduce(0, +))
    }
    let memories: [Double] = machine.states.indices.flatMap { state in
      machine.states[state].histories.map { _ in ways(state) + 1 }
    }
    return UInt64(memories.reduce(ways(0)) { min(ceiling, $0 * $1) })
  }
}
