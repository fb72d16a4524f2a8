import FSMModel

/// Looks for texts that satisfy several facts at once.
///
/// It is a seeded local search: it edits a text with the pieces that the facts mention, and keeps
/// each edit that does no harm. It can show that there is no solution only where the facts spell
/// every text out.
struct TextSearch {
  private static let mostEdits: Int = 400
  private static let longestText: Int = 10_000
  /// The texts that each pattern is asked for.
  private static let examplesOfAPattern: Int = 4
  /// One character of each everyday kind.
  private static let fillers: [String] = ["a", "A", "0", " ", "!"]
  /// A wrong answer counts for more than any difference in length.
  private static let costOfWrongAnswer: Int = 2 * longestText
  /// Testing a text is this many times the work of comparing two numbers.
  private static let effortOfATest: Int = 4

  private let facts: [Fact]
  private let types: [ValueType]
  private let effort: Effort
  private let parameters: [Int]
  private let texts: [Int]
  private var random: SeededRandom = .init(seed: 0)
  private var pieces: [String] = []
  private var lengths: [Int] = []

  init(_ facts: [Fact], types: [ValueType], effort: Effort) {
    self.facts = facts
    self.types = types
    self.effort = effort
    parameters = facts.flatMap(\.parameters).distinct
    texts = parameters.filter { types[$0].kind == .string }
  }

  mutating func solve(from start: Point) throws(Undecided) -> Point? {
    var point: Point = start
    for parameter in parameters where point[parameter] == .null {
      point[parameter] = types[parameter].simplestValue
    }

    let spelled: [Int: Value] = spelledOutTexts
    for (parameter, text) in spelled {
      point[parameter] = text
    }
    if cost(of: point) == 0 { return point }
    if spelled.count == parameters.count { return nil }

    gatherPieces()
    return shortened(try climb(from: point))
  }

  /// The parameters that a fact says are equal to a constant.
  private var spelledOutTexts: [Int: Value] {
    var spelled: [Int: Value] = [:]
    for fact in facts {
      switch fact {
      case .order(.parameter(let parameter), .constant(.string(let text)), .equal),
        .order(.constant(.string(let text)), .parameter(let parameter), .equal):
        spelled[parameter] = .string(text)
      case .order(.count(.parameter(let parameter)), .constant(.int(0)), .equal):
        spelled[parameter] = .string("")
      default:
        break
      }
    }
    return spelled
  }

  private mutating func gatherPieces() {
    let constants: [Value] = facts.flatMap(\.terms).flatMap(\.parts).compactMap(\.constant)
    let samples: [Value] = texts.flatMap { types[$0].samples }

    pieces = (constants + samples).compactMap(\.text)
    for case .text(_, .matches(let pattern), _) in facts {
      pieces += pattern.examples(Self.examplesOfAPattern)
    }
    pieces = (pieces + Self.fillers).filter { !$0.isEmpty }.distinct

    for case .int(let number) in constants where (0..<Self.longestText).contains(number) {
      lengths += [number, number + 1, max(0, number - 1)]
    }
  }

  // MARK: Climbing

  private mutating func climb(from start: Point) throws(Undecided) -> Point {
    var point: Point = start
    var lowest: Int = cost(of: start)
    for _ in 0..<Self.mostEdits {
      try effort.spend(Self.effortOfATest * facts.count)

      // Some texts are two edits away, with only worse ones between.
      var candidate: Point = edited(point)
      if random.below(3) == 0 { candidate = edited(candidate) }

      let cost: Int = cost(of: candidate)
      if cost == 0 { return candidate }
      if cost <= lowest {
        point = candidate
        lowest = cost
      }
    }
    throw Undecided()
  }

  /// How far a point is from being a solution. A length that is nearly right counts as nearer.
  private func cost(of point: Point) -> Int {
    facts.filter { !$0.holds(at: point) }.reduce(0) { total, fact in
      guard case .order(let left, let right, _) = fact,
        let first = left.value(at: point)?.number, let second = right.value(at: point)?.number
      else { return total + Self.costOfWrongAnswer }
      return total + 1 + Int(min(abs(first - second), Double(Self.longestText)))
    }
  }

  private mutating func edited(_ point: Point) -> Point {
    var result: Point = point
    guard let parameter = random.pick(parameters) else { return result }

    if let text = point[parameter].text {
      let others: [String] = texts.filter { $0 != parameter }.compactMap { point[$0].text }
      let edit: String = edited(text, borrowingFrom: others)
      result[parameter] = .string(String(edit.prefix(Self.longestText)))
    } else if let number = numberToTry(at: point), let value = types[parameter].admit(number) {
      result[parameter] = value
    }
    return result
  }

  /// A number next to one that a comparison has on either side.
  private mutating func numberToTry(at point: Point) -> Value? {
    guard let near = random.pick(facts.flatMap(\.terms))?.value(at: point) else { return nil }
    return near.text == nil
      ? Expr.Operator.add.result(of: near, and: .int(random.below(3) - 1)) : nil
  }

  private enum Edit: CaseIterable {
    case replace, append, prepend, insert, remove, resize, changeCase
  }

  private mutating func edited(_ text: String, borrowingFrom others: [String]) -> String {
    let piece: String = random.pick(pieces + others) ?? ""
    let place: Int = random.below(text.count + 1)
    let before: Substring = text.prefix(place)
    let after: Substring = text.dropFirst(place)

    switch random.pick(Edit.allCases) ?? .replace {
    case .replace: return piece
    case .append: return text + piece
    case .prepend: return piece + text
    case .insert: return before + piece + after
    case .remove: return String(before + after.dropFirst(1 + random.below(after.count + 1)))
    case .changeCase: return random.below(2) == 0 ? text.uppercased() : text.lowercased()
    case .resize:
      let growth: Int = (random.pick(lengths) ?? 0) - text.count
      guard growth > 0 else { return String(before + after.dropFirst(-growth)) }
      // More of a character that is there already is the likeliest to be allowed.
      let filler: Character = after.first ?? before.last ?? piece.first ?? "a"
      return before + String(repeating: filler, count: growth) + after
    }
  }

  /// A solution without the characters that it can do without.
  private func shortened(_ solution: Point) -> Point {
    let longestShortened = 64
    var point: Point = solution
    for parameter in texts {
      var characters: [Character] = Array(point[parameter].text ?? "")
      for place in characters.indices.prefix(longestShortened).reversed() {
        var shorter: [Character] = characters
        shorter.remove(at: place)

        var candidate: Point = point
        candidate[parameter] = .string(String(shorter))
        guard facts.allSatisfy({ $0.holds(at: candidate) }) else { continue }
        characters = shorter
        point = candidate
      }
    }
    return point
  }
}
