import FSMModel
import Testing

struct NearestNameTests {
  @Test(arguments: [
    ("OPNE", ["closed", "open"], "; did you mean 'open'?"),
    ("ab", ["ad", "ac"], "; did you mean 'ac'?"),
    ("x", ["b", "a", "b"], "; the choices are 'a', 'b'"),
    ("x", ["a", "b", "c", "d", "e", "f", "g", "h", "i"], ""),
    ("x", [], ""),
  ])
  func aHintGivesTheNearestNameOrTheFewThereAre(text: String, known: [String], hint: String) {
    #expect(NearestName.hint(text, known) == hint)
  }

  @Test func theNearestNameIsTheFirstWithTheFewestEdits() {
    var random = SeededRandom(seed: 1)
    func word() -> String {
      (0...random.below(5)).map { _ in ["a", "b", "c"][random.below(3)] }.joined()
    }

    for _ in 0..<100 {
      let text = word()
      let names = [word(), word(), word()]
      let scored = names.map { (name: $0, edits: edits(text[...], $0[...])) }
      let near = scored.filter {
        $0.edits <= text.count / 3 + 1 && $0.edits < max(text.count, $0.name.count)
      }

      #expect(NearestName.find(text, among: names) == near.min { $0.edits < $1.edits }?.name)
    }
  }

  private func edits(_ left: Substring, _ right: Substring) -> Int {
    if left.isEmpty || right.isEmpty { return left.count + right.count }

    var ways = [
      edits(left.dropFirst(), right) + 1,
      edits(left, right.dropFirst()) + 1,
      edits(left.dropFirst(), right.dropFirst()) + (left.first == right.first ? 0 : 1),
    ]
    if left.count > 1, left.prefix(2).reversed().elementsEqual(right.prefix(2)) {
      ways.append(edits(left.dropFirst(2), right.dropFirst(2)) + 1)
    }
    return ways.reduce(.max, min)
  }
}
