import FSMModel

/// Packs a configuration into a key of a few machine words, with a field for each variable, each
/// region and each history.
struct Packing {
  /// What the number in a variable's field, its code, means.
  enum Meaning {
    /// For a counter with a ceiling, the highest stands for any above it too.
    case number(ClosedRange<Int>)
    case flag
    /// An index into a list of values, which for an open type grows as they turn up.
    case index(Numbering<Value>, isFixed: Bool)
  }

  /// What goes on between steps. It is numbered as a whole.
  struct Background: Hashable {
    let deferred: [Signal]
    let deadlines: Deadlines
    let liveCalls: [Int]
  }

  /// No search finds more values of one field than this.
  private static let mostNumbered: UInt64 = .init(Int32.max)

  let machine: Machine
  let regions: Regions
  /// The field of each variable.
  private(set) var fields: [Field] = []
  /// The meaning of each variable's field.
  private(set) var meanings: [Meaning] = []
  private(set) var regionFields: [Field] = []
  /// The field of each of the machine's histories, which numbers what it remembers.
  private(set) var historyFields: [Field] = []
  /// There is none where nothing can go on between steps.
  private(set) var backgroundField: Field?
  /// The backgrounds that have been packed so far.
  let backgrounds: Numbering<Background> = .init()
  private let memories: [Numbering<[Int]>]
  private(set) var words: Int = 1
  private(set) var bitsInLastWord: Int = 0

  init(_ machine: Machine) {
    self.machine = machine
    regions = Regions(of: machine.states)
    memories = machine.histories.map { _ in Numbering() }

    for (index, variable) in machine.variables.enumerated() {
      let capped: Meaning? = machine.ceiling(of: index).map { .number(.min...$0) }
      let meaning: Meaning = capped ?? Meaning(variable.declaration.type)
      meanings.append(meaning)
      fields.append(place(Self.field(for: meaning)))
    }
    for ends in regions.ends {
      regionFields.append(place(Field(largest: UInt64(ends.count))))
    }
    for history in machine.histories {
      historyFields.append(place(Field(largest: mostMemories(of: history))))
    }
    if machine.defers || machine.isAsynchronous {
      backgroundField = place(Field(largest: Self.mostNumbered))
    }
  }

  /// Writes a configuration's key, numbering those of its parts that are new.
  ///
  /// One key stands for the configuration after any wait in which no timer runs out.
  func pack(_ configuration: Configuration, into key: UnsafeMutablePointer<UInt64>) {
    key.update(repeating: 0, count: words)

    for (variable, value) in configuration.values.enumerated() {
      fields[variable].write(code(for: value, of: variable), to: key)
    }
    for leaf in configuration.leaves {
      for end in sequence(first: leaf, next: { regions.holder(of: regions.region(of: $0)) }) {
        regionFields[regions.region(of: end)].write(regions.code(ofEnd: end), to: key)
      }
    }
    for (slot, memory) in configuration.history.enumerated() {
      historyFields[slot].write(memories[slot].number(memory), to: key)
    }
    if let backgroundField {
      let background = Background(
        deferred: configuration.deferred, deadlines: configuration.deadlines.afterAnyWait,
        liveCalls: configuration.liveCalls)
      backgroundField.write(backgrounds.number(background), to: key)
    }
  }

  func unpack(_ key: UnsafePointer<UInt64>) -> Configuration {
    let history: [[Int]] = zip(memories, historyFields).map { $0[$1.read(key)] }
    var configuration = Configuration(leaves: leaves(key), history: history, values: values(key))

    if let background = background(key) {
      configuration.deferred = background.deferred
      configuration.deadlines = background.deadlines
      configuration.liveCalls = background.liveCalls
    }
    return configuration
  }

  func leaves(_ key: UnsafePointer<UInt64>) -> [Int] {
    regions.indices
      .compactMap { regions.end(of: $0, withCode: regionFields[$0].read(key)) }
      .filter { machine.states[$0].isLeaf }
      .sorted()
  }

  func values(_ key: UnsafePointer<UInt64>) -> [Value] {
    fields.indices.map { value(for: fields[$0].read(key), of: $0) }
  }

  func background(_ key: UnsafePointer<UInt64>) -> Background? {
    backgroundField.map { backgrounds[$0.read(key)] }
  }

  /// The key without its variables.
  func control(_ key: UnsafePointer<UInt64>) -> [UInt64] {
    fields.masks(words: words).enumerated().map { word, variables in key[word] & ~variables }
  }

  func code(for value: Value, of variable: Int) -> Int {
    switch (meanings[variable], value) {
    case (.index(let values, _), _): values.number(value)
    case (.number(let range), .int(let number)): min(number, range.upperBound)
    case (_, .bool(true)): 1
    default: 0
    }
  }

  private func value(for code: Int, of variable: Int) -> Value {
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

  /// An upper bound on what a history can remember: an end or none in each region of its parent.
  private func mostMemories(of history: Int) -> UInt64 {
    let parent: Int = machine.states[history].parent ?? StateTree.root
    return regions.regions(inside: parent).reduce(1) { ways, region in
      min(Self.mostNumbered, ways * UInt64(regions.ends[region].count + 1))
    }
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
