/// Remembers what pieces of work on a packed configuration give, by the fields that each reads.
///
/// So whatever only the evaluator can do, such as work on text or lists, is done once for each
/// value and not once for each configuration. Work that gave nothing is tried again.
struct Memos {
  typealias Work = (_ key: UnsafePointer<UInt64>) -> Int?

  private struct Memo {
    let work: Work
    /// For each word of a key, the bits that it reads.
    let masks: [UInt64]
    /// The field that it reads, if there is only one.
    let soleField: Field?
    /// The results for that field's lowest offsets. A table is quicker than hashing.
    var table: [Int?] = []
  }

  private static let tableOffsets: Range<Int> = 0..<4096

  private let words: Int
  /// All memos share one hash table, as there may be thousands. With this many it starts again.
  private let mostHashed: Int
  private var memos: [Memo] = []
  /// Room for a question: a key with only the fields that are read, and then the memo's number.
  private var question: [UInt64]
  private var questions: KeySet
  /// By the number of the question.
  private var answers: [Int?] = []

  /// - Parameter words: The length of a key.
  init(words: Int, mostHashed: Int = 1 << 19) {
    self.words = words
    self.mostHashed = mostHashed
    question = Array(repeating: 0, count: words + 1)
    questions = KeySet(words: words + 1)
  }

  /// Returns the new memo's number.
  mutating func add(reading fields: [Field], work: @escaping Work) -> Int {
    let soleField: Field? = fields.count == 1 ? fields[0] : nil
    memos.append(Memo(work: work, masks: fields.masks(words: words), soleField: soleField))
    return memos.count - 1
  }

  @inline(__always)
  mutating func result(of memo: Int, for key: UnsafePointer<UInt64>) -> Int? {
    guard let offset = memos[memo].soleField?.offset(in: key), Self.tableOffsets.contains(offset)
    else { return hashedResult(of: memo, for: key) }

    if offset < memos[memo].table.count, let known = memos[memo].table[offset] { return known }
    return newResult(of: memo, for: key, at: offset)
  }

  @inline(never)
  private mutating func newResult(of memo: Int, for key: UnsafePointer<UInt64>, at offset: Int)
    -> Int?
  {
    let result: Int? = memos[memo].work(key)
    memos[memo].table.grow(toInclude: offset, with: nil)
    memos[memo].table[offset] = result
    return result
  }

  private mutating func hashedResult(of memo: Int, for key: UnsafePointer<UInt64>) -> Int? {
    if answers.count == mostHashed {
      questions = KeySet(words: question.count)
      answers = []
    }

    for word in 0..<words {
      question[word] = key[word] & memos[memo].masks[word]
    }
    question[words] = UInt64(memo)

    let number: Int = questions.insert(question)
    answers.grow(toInclude: number, with: nil)
    if answers[number] == nil { answers[number] = memos[memo].work(key) }
    return answers[number]
  }
}
