/// The packed configurations found so far, numbered in the order in which they were found.
///
/// Short keys index a paged table directly, which keeps neighbouring configurations on one cache
/// line. Long keys, and short ones that turn out to be scattered, go in an open-addressed hash
/// table.
struct KeySet {
  /// A number or none, in four bytes that are zero for none, so that a new table is cheap to clear.
  private struct Entry {
    static let empty: Entry = .init(successor: 0)

    private let successor: UInt32

    private init(successor: UInt32) {
      self.successor = successor
    }

    init(_ number: Int) {
      successor = UInt32(number + 1)
    }

    var isEmpty: Bool { successor == 0 }
    /// The number in an entry that is not empty.
    var number: Int { Int(successor) - 1 }
  }

  /// A page has a slot for each value of this many low bits of a key.
  private static let pageBits: Int = 8
  private static var pageSize: Int { 1 << pageBits }
  /// With longer keys, the list of pages would itself be too large.
  private static let mostPagedBits: Int = 28
  /// Keys are scattered once their pages have more slots than these two allow between them.
  private static let mostSlotsForEachKey: Int = 16
  private static let spareSlots: Int = 1 << 22

  private static let fewestHashSlots: Int = 1024
  /// `recent` has a slot for each value of this many bits of a hash, and fits a processor's cache.
  private static let recentBits: Int = 16
  /// 2⁶⁴ divided by the golden ratio, which spreads neighbouring keys over the high bits.
  private static let hashMultiplier: UInt64 = 0x9E37_79B9_7F4A_7C15

  private(set) var count: Int = 0
  private let words: Int
  /// The words of all the keys, in the order of their numbers.
  private var keys: [UInt64] = []
  /// The numbers of the keys.
  private var slots: [Entry] = []
  /// The page of `slots` for each prefix of a key. There are none while hashing.
  private var pages: [Entry] = []
  /// While hashing, some bits of the hash of each slot's key, or 0 if it is empty. A probe looks at
  /// these, so that it seldom has to fetch a key.
  private var tags: [UInt8] = []
  /// The keys that were last met, once the hash table is large. A search nearly always comes back
  /// to one of those, and is then spared a read from far away in memory.
  private var recent: [Entry] = []

  /// A set for keys of so many words, with so many bits in use in the last.
  init(words: Int, bits: Int = UInt64.bitWidth) {
    self.words = words
    if words == 1, bits <= Self.mostPagedBits {
      let prefixBits: Int = max(0, bits - Self.pageBits)
      pages = Array(repeating: .empty, count: 1 << prefixBits)
    } else {
      rehash()
    }
  }

  @inline(__always)
  func withKey<Result>(_ number: Int, _ use: (UnsafePointer<UInt64>) -> Result) -> Result {
    precondition(number < count)
    return keys.withUnsafeBufferPointer { buffer in
      use(buffer.baseAddress.unsafelyUnwrapped + number * words)
    }
  }

  /// The key's number, which is `count - 1` afterwards if it is new.
  @inline(__always)
  mutating func insert(_ key: UnsafePointer<UInt64>) -> Int {
    guard !recent.isEmpty else { return insertInTable(key) }

    let place = Int(hash(of: key) &>> (UInt64.bitWidth - Self.recentBits))
    let last: Entry = recent[place]
    if !last.isEmpty, isKey(last.number, equalTo: key) { return last.number }

    let number: Int = insertInTable(key)
    recent[place] = Entry(number)
    return number
  }

  @inline(__always)
  private mutating func insertInTable(_ key: UnsafePointer<UInt64>) -> Int {
    if isPaged, pages[Self.prefix(of: key[0])].isEmpty {
      addPage(for: key[0])
    }
    guard isPaged else { return insertByHash(key) }

    let slot: Int = pagedSlot(for: key[0])
    if slots[slot].isEmpty { slots[slot] = Entry(append(key)) }
    return slots[slot].number
  }

  /// Returns the key's number.
  @inline(__always)
  private mutating func append(_ key: UnsafePointer<UInt64>) -> Int {
    for word in 0..<words {
      keys.append(key[word])
    }
    count += 1
    return count - 1
  }

  /// The key's number, if it has one. The set must be one that hashes.
  func number(of key: UnsafePointer<UInt64>) -> Int? {
    let slot: Int = probe(for: key).slot
    return tags[slot] == 0 ? nil : slots[slot].number
  }

  // MARK: - Pages

  private var isPaged: Bool { !pages.isEmpty }

  private static func prefix(of key: UInt64) -> Int {
    Int(key &>> pageBits)
  }

  @inline(__always)
  private func pagedSlot(for key: UInt64) -> Int {
    let page: Int = pages[Self.prefix(of: key)].number
    let offset = Int(key & UInt64(Self.pageSize - 1))
    return page &<< Self.pageBits | offset
  }

  /// Adds the key's page, or else turns to hashing if the keys are scattered.
  private mutating func addPage(for key: UInt64) {
    guard slots.count < Self.mostSlotsForEachKey * count + Self.spareSlots else {
      rehash()
      return
    }
    pages[Self.prefix(of: key)] = Entry(slots.count / Self.pageSize)
    slots += repeatElement(.empty, count: Self.pageSize)
  }

  // MARK: - Hashing

  private var isOverTwoThirdsFull: Bool { count * 3 > slots.count * 2 }

  private mutating func insertByHash(_ key: UnsafePointer<UInt64>) -> Int {
    let (slot, tag) = probe(for: key)
    guard tags[slot] == 0 else { return slots[slot].number }

    let number: Int = append(key)
    slots[slot] = Entry(number)
    tags[slot] = tag
    if isOverTwoThirdsFull { rehash() }
    return number
  }

  /// The slot that holds the key, or the empty one where it belongs, and the key's tag.
  @inline(__always)
  private func probe(for key: UnsafePointer<UInt64>) -> (slot: Int, tag: UInt8) {
    // The size of the table is a power of two, so the top bits of the hash choose a slot. The next
    // bits are the tag.
    let hash: UInt64 = hash(of: key)
    let lowBits: Int = UInt64.bitWidth - slots.count.trailingZeroBitCount
    let tag: UInt8 = max(1, UInt8(truncatingIfNeeded: hash &>> (lowBits - UInt8.bitWidth)))

    var slot = Int(hash &>> lowBits)
    while tags[slot] != 0, tags[slot] != tag || !isKey(slots[slot].number, equalTo: key) {
      slot = (slot + 1) & (slots.count - 1)
    }
    return (slot, tag)
  }

  @inline(__always)
  private func hash(of key: UnsafePointer<UInt64>) -> UInt64 {
    var hash: UInt64 = 0
    for word in 0..<words {
      let mixed: UInt64 = hash ^ key[word]
      let folded: UInt64 = mixed ^ (mixed &>> 32)
      hash = folded &* Self.hashMultiplier
    }
    return hash
  }

  @inline(__always)
  private func isKey(_ number: Int, equalTo key: UnsafePointer<UInt64>) -> Bool {
    let start: Int = number * words
    for word in 0..<words where keys[start + word] != key[word] {
      return false
    }
    return true
  }

  /// Moves the keys to the smallest hash table that they fill to less than two thirds.
  private mutating func rehash() {
    // The old tables go first, so that they are never in memory beside the new one.
    pages = []
    slots = []
    tags = []

    let slotsNeeded: Int = count * 3 / 2
    let slotBits: Int = Int.bitWidth - slotsNeeded.leadingZeroBitCount
    slots = Array(repeating: .empty, count: max(Self.fewestHashSlots, 1 << slotBits))
    tags = Array(repeating: 0, count: slots.count)
    for number in 0..<count {
      let (slot, tag) = withKey(number, probe)
      slots[slot] = Entry(number)
      tags[slot] = tag
    }

    if recent.isEmpty, slotBits > Self.recentBits {
      recent = Array(repeating: .empty, count: 1 << Self.recentBits)
    }
  }
}
