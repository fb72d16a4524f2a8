extension Finding {
  /// An `unknown-name` error that suggests the nearest known name.
  package static func unknown(
    _ noun: String, _ name: Name, among known: some Sequence<String>
  ) -> Finding {
    let message = "there is no \(noun) \(name.cited)\(NearestName.hint(name.text, known))"
    var finding = Finding(.unknownName, message, at: name.position)
    finding.unknownName = name.text
    return finding
  }
}

/// Finds what a misspelt name was meant to be.
package enum NearestName {
  /// How many names are searched, and how much of each, so that a huge spec still fails quickly.
  private static let searchedNames: Int = 20_000
  private static let comparedScalars: Int = 64
  /// The most names that a hint lists.
  private static let listedNames: Int = 8
  /// A name is near if it takes one edit, and one more for every so many scalars.
  private static let scalarsPerEdit: Int = 3

  /// The end of a sentence: the nearest name if one is near, else the names if they are few.
  package static func hint(_ text: String, _ known: some Sequence<String>) -> String {
    let names: [String] = known.prefix(searchedNames).distinct.sorted()
    if let nearest = find(text, among: names) {
      return "; did you mean \(Spelling.cited(nearest))?"
    }

    guard (1...listedNames).contains(names.count) else { return "" }
    return "; the choices are " + names.map(Spelling.cited).joined(separator: ", ")
  }

  /// The first of the nearest names, in either case, if any is near.
  package static func find(_ text: String, among names: [String]) -> String? {
    let wanted: [Unicode.Scalar] = comparedPart(of: text)
    var allowedEdits: Int = 1 + wanted.count / scalarsPerEdit
    var nearest: String?

    for name in names {
      let candidate: [Unicode.Scalar] = comparedPart(of: name)
      guard abs(candidate.count - wanted.count) <= allowedEdits else { continue }

      let edits: Int = editDistance(wanted, candidate)
      let hasAnythingInCommon: Bool = edits < max(wanted.count, candidate.count)
      if edits <= allowedEdits, hasAnythingInCommon {
        nearest = name
        allowedEdits = edits - 1
      }
    }
    return nearest
  }

  private static func comparedPart(of name: String) -> [Unicode.Scalar] {
    Array(name.lowercased().unicodeScalars.prefix(comparedScalars))
  }

  /// Edits needed, where swapping two neighbours is one edit: the optimal string alignment
  /// distance. A row holds the distances from one prefix of `left` to each prefix of `right`.
  private static func editDistance(_ left: [Unicode.Scalar], _ right: [Unicode.Scalar]) -> Int {
    var twoAbove: [Int] = []
    var above: [Int] = Array(0...right.count)

    for i in left.indices {
      var row: [Int] = [i + 1]
      for j in right.indices {
        let deleting: Int = above[j + 1] + 1
        let inserting: Int = row[j] + 1
        let replacing: Int = above[j] + (left[i] == right[j] ? 0 : 1)
        var edits: Int = min(deleting, inserting, replacing)

        let areSwapped: Bool = i > 0 && j > 0 && left[i] == right[j - 1] && left[i - 1] == right[j]
        if areSwapped {
          edits = min(edits, twoAbove[j - 1] + 1)
        }
        row.append(edits)
      }
      twoAbove = above
      above = row
    }
    return above[right.count]
  }
}
