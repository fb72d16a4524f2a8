/// Some states, in a form that tells quickly whether a packed configuration is in any of them.
struct StateSet {
  /// The regions that have one of them, each with the answer for every code.
  private let regions: [(field: Field, answers: [Bool])]

  init(_ states: [Int], packing: Packing) {
    regions = packing.regions.innermost(of: states).map { region, found in
      (packing.regionFields[region], found.map { $0 != nil })
    }
  }

  func isActive(in key: UnsafePointer<UInt64>) -> Bool {
    regions.contains { $0.answers[$0.field.read(key)] }
  }
}
