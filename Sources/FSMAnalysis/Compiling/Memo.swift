/// Remembers what some work on a packed configuration gives, by the fields that it reads.
///
/// So whatever only the evaluator can do, such as work on text or lists, is done once for each
/// value and not once for each configuration.
struct Memo {
  /// A field whose offsets stay below this has a table, which is quicker than hashing.
  private static let longestTable: Int = 1 << 20
  /// With this many results, it forgets them all and starts again.
  private static let mostHashed: Int = 1 << 18

  private let work: (UnsafePointer<UInt64>) -> Int?
  /// The one field that it reads, where that holds small numbers.
  private let tableField: Field?
  /// By the offset in that field. The outer `nil` says that the work has not been done yet.
  private var table: [Int??] = []

  private let masks: [UInt64]
  /// Room for a key with only the fields that are read.
  private var maskedKey: [UInt64]
  private var keys: KeySet?
  /// By the number of the masked key.
  private var results: [Int?] = []

  /// - Parameter isDense: Whether the offsets in the fields are few, or numbered as they turn up.
  init(
    reading fields: [Field], isDense: Bool, words: Int,
    work: @escaping (UnsafePointer<UInt64>) -> Int?
  ) {
    self.work = work
    tableField = isDense && fields.count == 1 ? fields[0] : nil
    masks = fields.masks(words: words)
    maskedKey = masks
  }

  @inline(__always)
  mutating func result(for key: UnsafePointer<UInt64>) -> Int? {
    guard let offset = tableField?.offset(in: key) else { return hashedResult(for: key) }
    if offset < table.count, let known = table[offset] { return known }
    return newResult(for: key, at: offset)
  }

  @inline(never)
  private mutating func newResult(for key: UnsafePointer<UInt64>, at offset: Int) -> Int? {
    let result: Int? = work(key)
    guard offset < Self.longestTable else { return result }

    table.grow(toInclude: offset, with: nil)
    table[offset] = .some(result)
    return result
  }

  private mutating func hashedResult(for key: UnsafePointer<UInt64>) -> Int? {
    if keys == nil || results.count == Self.mostHashed {
      keys = KeySet(words: masks.count)
      results = []
    }

    for word in masks.indices {
      maskedKey[word] = key[word] & masks[word]
    }
    guard let number = keys?.insert(maskedKey) else { return nil }
    if number == results.count { results.append(work(key)) }
    return results[number]
  }
}
