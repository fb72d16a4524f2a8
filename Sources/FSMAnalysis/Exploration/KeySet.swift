/// The packed configurations found so far, numbered in the order in which they were found.
///
/// Short keys index a paged table directly, which keeps neighbouring configurations on one cache line.
/// Long keys, and short ones that turn out to be scattered, go in an open-addressed hash table.
struct KeySet {
  private static let pageBits: UInt64 = 8

  let words: Int
  private(set) var count: Int = 0
  private var keys: [UInt64] = []
  /// One more than a key's number, or 0.
  private var slots: [UInt32] = []
  /// One more than the page of `slots` for each prefix of a key, or 0. Empty while hashing.
  private var pages: [UInt32] = []

  init(words: Int, bits: Int) {
    self.words = words
    if words == 1, bits <= 28 {
      pages = Array(repeating: 0, count: 1 << max(0, bits - Int(Self.pageBits)))
    } else {
      rehash()
    }
  }

  @inline(__always)
  func withKey<Result>(_ number: Int, _ use: (UnsafePointer<UInt64>) -> Result) -> Result {
    precondition(number < count)
    return keys.withUnsafeBufferPointer { use($0.baseAddress.unsafelyUnwrapped + number * words) }
  }

  /// The key's number, which is `count - 1` afterwards if it is new.
  @inline(__always)
  mutating func insert(_ key: UnsafePointer<UInt64>) -> Int {
    if !pages.isEmpty, pages[Int(key[0] &>> Self.pageBits)] == 0 { addPage(for: key[0]) }
    let slot: Int =
      pages.isEmpty
      ? probe(key)
      : Int(pages[Int(key[0] &>> Self.pageBits)] - 1) &<< Int(Self.pageBits)
        | Int(key[0] & (1 &<< Self.pageBits - 1))
    if slots[slot] != 0 { return Int(slots[slot]) - 1 }
    for word in 0..<words { keys.append(key[word]) }
    count += 1
    slots[slot] = UInt32(count)
    if pages.isEmpty, count * 3 > slots.count * 2 { rehash() }
    return count - 1
  }

  private mutating func addPage(for key: UInt64) {
    guard slots.count < 16 * count + 1 << 22 else { return rehash() }
    slots += repeatElement(0, count: 1 << Self.pageBits)
    pages[Int(key >> Self.pageBits)] = UInt32(slots.count >> Self.pageBits)
  }

  /// The slot that holds the key, or the empty one where it belongs.
  private func probe(_ key: UnsafePointer<UInt64>) -> Int {
    var hash: UInt64 = 0
    for word in 0..<words {
      hash = (hash ^ key[word] ^ (hash ^ key[word]) &>> 32) &* 0x9E37_79B9_7F4A_7C15
    }
    var slot = Int(hash &>> UInt64(64 - slots.count.trailingZeroBitCount))
    search: while slots[slot] != 0 {
      let start: Int = (Int(slots[slot]) - 1) * words
      for word in 0..<words where keys[start + word] != key[word] {
        slot = (slot + 1) & (slots.count - 1)
        continue search
      }
      break
    }
    return slot
  }

  private mutating func rehash() {
    pages = []
    slots = []
    slots = Array(
      repeating: 0, count: max(1024, 1 << (Int.bitWidth - (count * 3 / 2).leadingZeroBitCount)))
    for number in 0..<count { slots[withKey(number, probe)] = UInt32(number + 1) }
  }
}
