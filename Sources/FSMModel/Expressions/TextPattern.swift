/// A regular expression that matches a whole string in time proportional to its length.
///
/// This is Thompson's construction (1968), run on all paths at once. Swift's own `Regex` backtracks,
/// so a pattern such as `(a+)+b` could hang a run.
package struct TextPattern: Sendable {
  enum Instruction: Sendable {
    case character(CharacterClass)
    /// Go on at each of these distances.
    case jump([Int])
    case atStart, atEnd
  }

  package let source: String
  private let program: [Instruction]

  package init(_ source: String, at position: SourcePosition) throws(Finding) {
    var parser = PatternParser(source, at: position)
    self.source = source
    program = try parser.parse()
  }

  package func matches(_ text: String) -> Bool {
    var remaining: Int = text.count
    var threads: [Int] = closure(of: [0], atStart: true, atEnd: remaining == 0)
    for character in text where !threads.isEmpty {
      remaining -= 1
      let moved: [Int] = threads.filter { characterClass(at: $0)?.contains(character) == true }.map
      { $0 + 1 }
      threads = closure(of: moved, atStart: false, atEnd: remaining == 0)
    }
    return threads.contains(program.count)
  }

  /// A short string that matches, if an everyday one does.
  package var example: String? {
    var queue: [(thread: Int, text: String)] = [(0, "")]
    var seen: Set<Int> = [0]
    var next = 0
    while next < queue.count {
      let (thread, text): (Int, String) = queue[next]
      next += 1
      if closure(of: [thread], atStart: text.isEmpty, atEnd: true).contains(program.count) {
        return text
      }
      for waiting in closure(of: [thread], atStart: text.isEmpty, atEnd: false) {
        guard let character = characterClass(at: waiting)?.example,
          seen.insert(waiting + 1).inserted
        else { continue }
        queue.append((waiting + 1, text + String(character)))
      }
    }
    return nil
  }

  private func characterClass(at thread: Int) -> CharacterClass? {
    if thread < program.count, case .character(let accepted) = program[thread] {
      accepted
    } else {
      nil
    }
  }

  /// The instructions that wait for a character, and the end, which `starts` lead to without reading one.
  private func closure(of starts: [Int], atStart: Bool, atEnd: Bool) -> [Int] {
    var seen: [Bool] = Array(repeating: false, count: program.count + 1)
    var stack: [Int] = starts
    var waiting: [Int] = []
    while let thread = stack.popLast() {
      guard !seen[thread] else { continue }
      seen[thread] = true
      switch thread < program.count ? program[thread] : nil {
      case .jump(let distances): stack += distances.map { thread + $0 }
      case .atStart: if atStart { stack.append(thread + 1) }
      case .atEnd: if atEnd { stack.append(thread + 1) }
      case .character, nil: waiting.append(thread)
      }
    }
    return waiting
  }
}
