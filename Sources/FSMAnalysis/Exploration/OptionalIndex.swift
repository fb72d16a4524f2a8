/// An index or none, in four bytes, for tables so large that the sixteen of an `Int?` would count.
struct OptionalIndex: Hashable {
  private static let absent: Int32 = -1

  private let stored: Int32

  @inline(__always)
  init(_ index: Int?) {
    stored = index.map { Int32($0) } ?? Self.absent
  }

  @inline(__always)
  var value: Int? { stored < 0 ? nil : Int(stored) }

  @inline(__always)
  var isAbsent: Bool { stored < 0 }
}

extension OptionalIndex: ExpressibleByNilLiteral {
  @inline(__always)
  init(nilLiteral: ()) {
    stored = Self.absent
  }
}
