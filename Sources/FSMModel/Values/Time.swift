/// A length of time. It has 64 bits even where `Int` has 32, which would last only 24 days.
package typealias Milliseconds = Int64

/// A unit of time. The raw value is how a spec writes it.
package enum TimeUnit: String, Sendable, CaseIterable {
  case ms, s, min, h

  package var length: Milliseconds {
    switch self {
    case .ms: 1
    case .s: 1000
    case .min: 60_000
    case .h: 3_600_000
    }
  }

  /// So many of this unit, if that is a whole number of milliseconds that a spec may have.
  package func time(_ amount: Value) -> Milliseconds? {
    guard let exact = amount.number.map({ $0 * Double(length) }) else { return nil }
    guard (0...Double(Limits.longestTime)).contains(exact) else { return nil }

    // 1.1 has no exact `Double`, so a thousand times it is only nearly whole.
    let isWhole: Bool = abs(exact - exact.rounded()) < 0.001
    return isWhole ? Milliseconds(exact.rounded()) : nil
  }
}

extension Spelling {
  /// "300ms", "5min", or "299.999s".
  package static func time(_ time: Milliseconds) -> String {
    let second: Milliseconds = TimeUnit.s.length
    guard time >= second else { return "\(time)ms" }

    let unit: TimeUnit? = [.h, .min, .s].first { time.isMultiple(of: $0.length) }
    guard let unit else { return "\(Double(time) / Double(second))s" }
    return "\(time / unit.length)\(unit.rawValue)"
  }
}

extension Finding {
  /// The finding for an amount that `TimeUnit.time` refuses.
  package static func badTime(
    _ amount: Value, _ unit: TimeUnit, code: Code, at position: SourcePosition
  ) -> Finding {
    let range = "from 0 to \(Spelling.time(Limits.longestTime))"
    let message = "\(amount)\(unit.rawValue) is not a whole number of milliseconds \(range)"
    return Finding(code, message, at: position)
  }
}

extension Value {
  init(_ time: Milliseconds) {
    self = Int(exactly: time).map(Value.int) ?? .double(Double(time))
  }
}
