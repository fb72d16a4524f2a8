import FSMModel

/// Rivals are arrows that leave one state on the same triggers.
extension Draft {
  private struct Rivalry: Hashable {
    let source: Int
    let triggers: [DraftTrigger]
  }

  /// The label of a guard that stands for nothing but the implementation's free choice.
  static let freeChoice: String = "by choice"

  /// How far back an arrow looks for a rival to merge with, so that many rivals do not take
  /// quadratic time.
  private static let mergeDistance: Int = 16

  /// Diagrams have no `or` and seldom an `else`. Arrows that differ only in target become
  /// alternatives, and with `infersElse`, one with no guard beside others that have one is their
  /// `else`.
  func settleRivals(infersElse: Bool) {
    let firstRivalWins: Bool = isOrdered || annotations.contains { $0.text == "ordered" }
    var merged: Set<Int> = []

    for rivals in groupsOfRivals() {
      var kept: [Int] = []
      for index in rivals {
        if merge(arrows[index], intoOneOf: kept.suffix(Self.mergeDistance)) {
          merged.insert(index)
        } else {
          kept.append(index)
        }
      }
      if !firstRivalWins { guardUnguarded(among: kept, infersElse: infersElse) }
    }
    arrows = arrows.indices.filter { !merged.contains($0) }.map { arrows[$0] }
  }

  /// Indices into `arrows`, in the order of the file.
  private func groupsOfRivals() -> [[Int]] {
    let groups: [Rivalry: [Int]] = Dictionary(grouping: arrows.indices) { index in
      Rivalry(source: arrows[index].source, triggers: arrows[index].triggers)
    }
    return groups.values.filter { $0.count > 1 }.sorted { $0[0] < $1[0] }
  }

  /// Makes the arrow an alternative of a rival that differs only in target, if there is one.
  private func merge(_ arrow: Arrow, intoOneOf rivals: ArraySlice<Int>) -> Bool {
    guard !arrow.isOpaque else { return false }
    guard let twin = rivals.first(where: { arrows[$0].hasLabel(of: arrow) }) else { return false }

    if arrows[twin].alternatives.contains(arrow.alternatives[0]) {
      let message = "the arrow on line \(arrow.position.line) repeats another, and counts once"
      warn(message, at: arrow.position)
    }
    arrows[twin].alternatives = (arrows[twin].alternatives + arrow.alternatives).distinct
    return true
  }

  /// Keeps the rivals that have no guard from overlapping the others, and each other.
  private func guardUnguarded(among rivals: [Int], infersElse: Bool) {
    let unguarded: [Int] = rivals.filter { arrows[$0].guardText == nil && !arrows[$0].isElse }

    if unguarded.count < rivals.count {
      guard infersElse else { return }
      let needsElse: Bool = !rivals.contains { arrows[$0].isElse || arrows[$0].isFreeChoice }
      for index in unguarded {
        arrows[index].isElse = needsElse
      }
    }

    for index in unguarded.dropLast() {
      arrows[index].guardText = Self.freeChoice
      arrows[index].isOpaque = true
    }
  }
}

extension Draft.Arrow {
  fileprivate var isFreeChoice: Bool { isOpaque && guardText == Draft.freeChoice }

  fileprivate func hasLabel(of other: Draft.Arrow) -> Bool {
    guardText == other.guardText
      && isElse == other.isElse
      && actions == other.actions
      && isInternal == other.isInternal
  }
}
