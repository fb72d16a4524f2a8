/// A regular expression that matches a whole string in time proportional to its length.
///
/// This is Thompson's construction (1968), run on all paths at once. Swift's own `Regex`
/// backtracks, so a pattern such as `(a+)+b` could hang a run.
package struct TextPattern: Sendable {
  /// One path through the program, as the index of the instruction that it has come to.
  private typealias Thread = Int

  /// How many more characters than its program has instructions a random example may have.
  private static let mostRepeatedInExample: Int = 32

  package let source: String
  private let program: [Instruction]

  private var start: Thread { program.startIndex }
  private var match: Thread { program.endIndex }

  package init(_ source: String, at position: SourcePosition) throws(Finding) {
    var parser = PatternParser(source, at: position)
    self.source = source
    program = try parser.parse()
  }

  package func matches(_ text: String) -> Bool {
    var remaining: Int = text.count
    var waiting: [Thread] = follow([start], atStart: true, atEnd: remaining == 0)

    for character in text where !waiting.isEmpty {
      remaining -= 1
      let moved: [Thread] = waiting.compactMap { thread in
        characterClass(at: thread)?.contains(character) == true ? thread + 1 : nil
      }
      waiting = follow(moved, atStart: false, atEnd: remaining == 0)
    }
    return waiting.contains(match)
  }

  /// A short string that matches, if an everyday one does. The search is breadth first.
  package var example: String? {
    var queue: ArraySlice<(thread: Thread, text: String)> = [(start, "")]
    var seen: Set<Thread> = [start]

    while let (thread, text) = queue.popFirst() {
      if follow([thread], atStart: text.isEmpty, atEnd: true).contains(match) {
        return text
      }

      for waiting in follow([thread], atStart: text.isEmpty, atEnd: false) {
        guard let character = characterClass(at: waiting)?.examples.first else { continue }

        let next: Thread = waiting + 1
        if seen.insert(next).inserted {
          queue.append((next, text + String(character)))
        }
      }
    }
    return nil
  }

  /// The shortest example, and up to `count` more from seeded walks through the pattern.
  package func examples(_ count: Int) -> [String] {
    var random = SeededRandom(seed: 0)
    let walked: [String] = (0..<count).compactMap { _ in randomExample(using: &random) }
    return ([example].compactMap(\.self) + walked).distinct
  }

  private func randomExample(using random: inout SeededRandom) -> String? {
    var text = ""
    var thread: Thread = start
    for _ in 0...(program.count + Self.mostRepeatedInExample) {
      let reading: [Thread] = follow([thread], atStart: text.isEmpty, atEnd: false)
      let ending: [Thread] = follow([thread], atStart: text.isEmpty, atEnd: true)
      let options: [Thread] = reading.filter { $0 != match } + ending.filter { $0 == match }

      guard let next = random.pick(options) else { return nil }
      if next == match { return text }
      guard let character = random.pick(characterClass(at: next)?.examples ?? []) else {
        return nil
      }
      text.append(character)
      thread = next + 1
    }
    return nil
  }

  private func instruction(at thread: Thread) -> Instruction? {
    thread == match ? nil : program[thread]
  }

  private func characterClass(at thread: Thread) -> CharacterClass? {
    guard case .character(let accepted) = instruction(at: thread) else { return nil }
    return accepted
  }

  /// Runs threads as far as they go without reading: until they wait for a character, or match.
  private func follow(_ threads: [Thread], atStart: Bool, atEnd: Bool) -> [Thread] {
    var isSeen = [Bool](repeating: false, count: program.count + 1)
    var running: [Thread] = threads
    var waiting: [Thread] = []

    while let thread = running.popLast() {
      guard !isSeen[thread] else { continue }
      isSeen[thread] = true

      switch instruction(at: thread) {
      case .jump(let distances):
        running += distances.map { thread + $0 }
      case .atStart where atStart, .atEnd where atEnd:
        running.append(thread + 1)
      case .atStart, .atEnd:
        break
      case .character, nil:
        waiting.append(thread)
      }
    }
    return waiting
  }
}

extension TextPattern: Hashable {
  package static func == (left: TextPattern, right: TextPattern) -> Bool {
    left.source == right.source
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(source)
  }
}
