/// Room for the packed configurations of one step, so that the search allocates none of its own.
struct Workbench {
  /// How one way of a step ended.
  enum Ending {
    case arrived(route: Int)
    /// It was not taken, because of the bound with this number.
    case stopped(bound: Int)
  }

  /// A step with more ways than this is not compiled.
  static let mostWays: Int = 64

  /// How many ways have ended.
  private(set) var count: Int = 0
  /// The configuration that the way under way is changing.
  private(set) var target: UnsafeMutablePointer<UInt64>
  /// The source, and then the target of each way.
  private let keys: UnsafeMutablePointer<UInt64>
  private let endings: UnsafeMutablePointer<Ending>
  private let words: Int

  init(words: Int) {
    self.words = words
    let capacity: Int = (Self.mostWays + 2) * words
    keys = .allocate(capacity: capacity)
    keys.initialize(repeating: 0, count: capacity)
    endings = .allocate(capacity: Self.mostWays)
    target = keys + words
  }

  func deallocate() {
    keys.deallocate()
    endings.deallocate()
  }

  /// The configuration whose inputs are being tried.
  var source: UnsafePointer<UInt64> { UnsafePointer(keys) }

  @inline(__always)
  func setSource(to key: UnsafePointer<UInt64>) {
    copy(key, to: keys)
  }

  @inline(__always)
  mutating func beginStep() {
    count = 0
    target = keys + words
    beginWay()
  }

  @inline(__always)
  func beginWay() {
    copy(keys, to: target)
  }

  @inline(__always)
  mutating func endWay(_ ending: Ending) {
    (endings + count).initialize(to: ending)
    count &+= 1
    target += words
  }

  @inline(__always)
  subscript(way: Int) -> (ending: Ending, target: UnsafePointer<UInt64>) {
    (endings[way], source + (way &+ 1) &* words)
  }

  /// A key is usually one word, which needs no loop.
  @inline(__always)
  private func copy(_ key: UnsafePointer<UInt64>, to destination: UnsafeMutablePointer<UInt64>) {
    if words == 1 {
      destination.pointee = key.pointee
    } else {
      destination.update(from: key, count: words)
    }
  }
}
