/// The bits of a key that hold one number.
struct Field: Hashable {
  var word: Int = 0
  var shift: UInt64 = 0
  private let mask: UInt64
  /// What a field of zero bits stands for, where the field holds a number itself.
  private let base: Int

  /// A field for the numbers from `base` to `base + largest`.
  init(largest: UInt64, base: Int = 0) {
    mask = .max >> largest.leadingZeroBitCount
    self.base = base
  }

  var width: Int { mask.nonzeroBitCount }

  /// Its bits in their word.
  @inline(__always)
  var bits: UInt64 { mask &<< shift }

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
    let offset = UInt64(UInt(bitPattern: value &- base))
    key[word] = (key[word] & ~bits) | (offset &<< shift)
  }
}

extension [Field] {
  /// For each word of a key, the bits of these fields.
  func masks(words: Int) -> [UInt64] {
    reduce(into: [UInt64](repeating: 0, count: words)) { masks, field in
      masks[field.word] |= field.bits
    }
  }
}
