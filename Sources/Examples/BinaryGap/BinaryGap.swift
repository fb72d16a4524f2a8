/// A Moore machine that finds the longest run of zeros between two ones.
///
/// Its output depends on its state alone.
package enum BinaryGap {
  case started
  case one(longest: Int)
  case zero(longest: Int, run: Int)

  package func reading(_ bit: Int) -> BinaryGap {
    switch (self, bit) {
    case (.started, 0): .started
    case (.one(let longest), 0): .zero(longest: longest, run: 1)
    case (.zero(let longest, let run), 0): .zero(longest: longest, run: run + 1)
    case (.zero(let longest, let run), _): .one(longest: max(longest, run))
    case (.started, _), (.one, _): .one(longest: output)
    }
  }

  /// How many zeros have come since the last one.
  package var run: Int {
    guard case .zero(_, let run) = self else { return 0 }
    return run
  }

  package var output: Int {
    switch self {
    case .started: 0
    case .one(let longest), .zero(let longest, _): longest
    }
  }
}
