/// Room for the two packed configurations of a step, so that the search allocates none of its own.
struct ScratchKeys {
  /// The configuration whose inputs are being tried.
  let source: UnsafeMutablePointer<UInt64>
  /// The one that a step changes.
  let target: UnsafeMutablePointer<UInt64>
  private let words: Int

  init(words: Int) {
    self.words = words
    source = .allocate(capacity: 2 * words)
    source.initialize(repeating: 0, count: 2 * words)
    target = source + words
  }

  func deallocate() {
    source.deallocate()
  }

  @inline(__always)
  func setSource(to key: UnsafePointer<UInt64>) {
    copy(key, to: source)
  }

  @inline(__always)
  func targetCopiedFromSource() -> UnsafeMutablePointer<UInt64> {
    copy(source, to: target)
    return target
  }

  /// A key is usually one word, which a loop copies faster than a call would.
  @inline(__always)
  private func copy(_ key: UnsafePointer<UInt64>, to destination: UnsafeMutablePointer<UInt64>) {
    for word in 0..<words {
      destination[word] = key[word]
    }
  }
}
