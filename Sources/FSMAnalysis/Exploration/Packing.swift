import FSMModel

/// Packs a configuration into a key of a few machine words: a number for its states, and a bit
/// field for each variable.
struct Packing {
  /// The bits of a key that hold one number.
  struct Field {
    fileprivate(set) var word: Int = 0
    fileprivate(set) var shift: UInt64 = 0
    private let mask: UInt64
    /// What a field of zero bits stands for, where the field holds a number itself.
    private let base: Int

    /// A field for the numbers from `base` to `base + largest`.
    init(largest: UInt64, base: Int = 0) {
      mask = .max >> largest.leadingZeroBitCount
      self.base = base
    }

    var width: Int { mask.nonzeroBitCount }

    @inline(__always)
    func read(_ key: UnsafePointer<UInt64>) -> Int {
      offset(in: key) &+ base
    }

    /// How far the number is above the lowest that the field can hold.
    @inline(__always)
    func offset(in key: UnsafePointer<UInt64>) -> Int {
      Int(truncatingIfNeeded: (key[word] &>> shift) & mask)
    }

    @inline(__always)
    func write(_ value: Int, to key: UnsafeMutablePointer<UInt64>) {
      let bits = UInt64(truncatingIfNeeded: value &- base)
      let otherFields: UInt64 = key[word] & ~(mask &<< shift)
      key[word] = otherFields | (bits &<< shift)
    }
  }

  /// What the number in a variable's field, its code, means.
  enum Meaning {
    /// For a counter with a ceiling, the highest stands for any above it too.
    case number(ClosedRange<Int>)
    case flag
    /// An index into a list of values, which for an open type grows as they turn up.
    case index(Numbering<Value>, isFixed: Bool)
  }

  /// All of a configuration but its variables.
  struct Control: Hashable {
    var leaves: [Int]
    var history: [[Int]]
    var deferred: [Signal]
    var deadlines: Deadlines
    var liveCalls: [Int]
  }

  /// No search finds more controls than this, or more values of one variable.
  private static let mostNumbered: UInt64 = .init(UInt32.max)

  /// The field of each variable.
  private(set) var fields: [Field] = []
  /// The meaning of each variable's field.
  private(set) var meanings: [Meaning] = []
  private(set) var controlField: Field
  /// The controls that have been packed so far.
  let controls: Numbering<Control> = .init()
  private(set) var words: Int = 1
  private(set) var bitsInLastWord: Int = 0

  init(_ machine: Machine) {
    let mostControls: UInt64 =
      machine.defers || machine.isAsynchronous
      ? Self.mostNumbered : Self.mostControls(of: machine.states)
    controlField = Field(largest: mostControls - 1)
    for (index, variable) in machine.variables.enumerated() {
      let capped: Meaning? = machine.ceiling(of: index).map { .number(.min...$0) }
      let meaning: Meaning = capped ?? Meaning(variable.declaration.type)
      meanings.append(meaning)
      fields.append(place(Self.field(for: meaning)))
    }
    controlField = place(controlField)
  }

  /// Writes a configuration's key, numbering its control and its values if they are new.
  ///
  /// One key stands for the configuration after any wait in which no timer runs out.
  func pack(_ configuration: Configuration, into key: UnsafeMutablePointer<UInt64>) {
    key.update(repeating: 0, count: words)

    let control = Control(
      leaves: configuration.leaves, history: configuration.history,
      deferred: configuration.deferred,
      deadlines: configuration.deadlines.afterAnyWait, liveCalls: configuration.liveCalls)
    controlField.write(controls.number(control), to: key)
    for (variable, value) in configuration.values.enumerated() {
      fields[variable].write(code(for: value, of: variable), to: key)
    }
  }

  func unpack(_ key: UnsafePointer<UInt64>) -> Configuration {
    let control: Control = controls[controlField.read(key)]
    let values: [Value] = fields.indices.map { variable in
      value(for: fields[variable].read(key), of: variable)
    }
    var configuration = Configuration(
      leaves: control.leaves, history: control.history, values: values, deferred: control.deferred)
    configuration.deadlines = control.deadlines
    configuration.liveCalls = control.liveCalls
    return configuration
  }

  func code(for value: Value, of variable: Int) -> Int {
    switch (meanings[variable], value) {
    case (.index(let values, _), _): values.number(value)
    case (.number(let range), .int(let number)): min(number, range.upperBound)
    case (_, .bool(true)): 1
    default: 0
    }
  }

  func value(for code: Int, of variable: Int) -> Value {
    switch meanings[variable] {
    case .number: .int(code)
    case .flag: .bool(code != 0)
    case .index(let values, _): values[code]
    }
  }

  // MARK: - Layout

  private static func field(for meaning: Meaning) -> Field {
    switch meaning {
    case .flag: Field(largest: 1)
    case .number(let range): Field(largest: UInt64(range.span), base: range.lowerBound)
    case .index(let values, isFixed: true): Field(largest: UInt64(values.count - 1))
    case .index(_, isFixed: false): Field(largest: mostNumbered)
    }
  }

  /// Gives a field the next free bits. No field lies across two words.
  private mutating func place(_ field: Field) -> Field {
    if bitsInLastWord + field.width > UInt64.bitWidth {
      words += 1
      bitsInLastWord = 0
    }

    var placed: Field = field
    placed.word = words - 1
    placed.shift = UInt64(bitsInLastWord)
    bitsInLastWord += field.width
    return placed
  }

  /// An upper bound on the number of controls, worked out in `Double` so that it cannot overflow.
  private static func mostControls(of states: StateTree) -> UInt64 {
    let ceiling = Double(mostNumbered)

    func waysToBeActive(_ state: Int) -> Double {
      guard !states[state].isLeaf else { return 1 }
      let inner: [Double] = states[state].children.map(waysToBeActive)
      let ways: Double = states[state].kind == .parallel ? inner.reduce(1, *) : inner.reduce(0, +)
      return min(ceiling, ways)
    }

    var controls: Double = waysToBeActive(0)
    for state in states.indices {
      for _ in states[state].histories {
        // A history remembers one of its parent's ways, or nothing yet.
        let memories: Double = waysToBeActive(state) + 1
        controls = min(ceiling, controls * memories)
      }
    }
    return UInt64(controls)
  }
}

extension Packing.Meaning {
  fileprivate init(_ type: ValueType) {
    switch type.base {
    case .bool where !type.isOptional:
      self = .flag
    case .int where !type.isOptional:
      self = .number(.min ... .max)
    case .range(let range) where !type.isOptional:
      self = .number(range)
    case .list:
      // The start may make one that is longer than its `max`.
      self = .index(Numbering(), isFixed: false)
    default:
      let all: [Value]? = type.allValues
      self = .index(Numbering(all ?? []), isFixed: all != nil)
    }
  }
}
