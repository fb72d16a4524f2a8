extension Finding {
  /// An `unknown-name` error that suggests the nearest known name.
  package static func unknown(_ noun: String, _ name: Name, among known: some Sequence<String>)
    -> Finding
  {
    Finding(
      .unknownName, "there is no \(noun) \(name.cited)" + NearestName.hint(name.text, known),
      at: name.position)
  }
}

/// Finds what a misspelt name was meant to be.
package enum NearestName {
  /// The end of a sentence: the nearest name if one is near, else the names if they are few.
  package static func hint(_ text: String, _ known: some Sequence<String>) -> String {
    let names: [String] = known.prefix(20_000).distinct.sorted()
    if let nearest = find(text, among: names) {
      return "; did you mean \(Spelling.cited(nearest))?"
    }
    return names.isEmpty || names.count > 8
      ? "" : "; the choices are " + names.map(Spelling.cited).joined(separator: ", ")
  }

  package static func find(_ text: String, among names: [String]) -> String? {
    let wanted: [Unicode.Scalar] = Array(text.lowercased().unicodeScalars.prefix(64))
    var best: (name: String?, distance: Int) = (nil, wanted.count / 3 + 2)
    for name in names {
      let candidate: [Unicode.Scalar] = Array(name.lowercased().unicodeScalars.prefix(64))
      guard abs(candidate.count - wanted.count) < best.distance else { continue }
      let found: Int = distance(wanted, candidate)
      if found < best.distance, found < max(wanted.count, candidate.count) { best = (name, found) }
    }
    return best.name
  }

  /// Edits needed, where swapping two neighbours is one edit.
  private static func distance(_ left: [Unicode.Scalar], _ right: [Unicode.Scalar]) -> Int {
    var older: [Int] = []
    var above: [Int] = Array(0...right.count)
    for i in left.indices {
      var row: [Int] = [i + 1]
      for j in right.indices {
        var cost: Int = min(above[j + 1] + 1, row[j] + 1, above[j] + (left[i] == right[j] ? 0 : 1))
        if i > 0, j > 0, left[i] == right[j - 1], left[i - 1] == right[j] {
          cost = min(cost, older[j - 1] + 1)
        }
        row.append(cost)
      }
      (older, above) = (above, row)
    }
    return above[right.count]
  }
}
