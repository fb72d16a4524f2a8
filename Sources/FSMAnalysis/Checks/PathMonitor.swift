import FSMModel

/// Watches the routes along a path for one that breaks a requirement.
protocol PathMonitor {
  /// What it makes of the next route, given what it remembers of the path so far.
  /// Before the start, its memory is 0.
  func verdict(on route: Route, remembering memory: UInt64) -> PathVerdict<UInt64>
}

enum PathVerdict<Memory> {
  case broken
  /// Nothing that follows can break the requirement.
  case safe
  case watching(Memory)
}

/// Watches for `later only after earlier`. It needs no memory.
struct PrecedenceMonitor: PathMonitor {
  let earlier: Int
  let later: Int

  func verdict(on route: Route, remembering memory: UInt64) -> PathVerdict<UInt64> {
    for stage in route.stages {
      if earlier != later, stage.entered.contains(earlier) { return .safe }
      if stage.entered.contains(later) { return .broken }
    }
    return .watching(memory)
  }
}

/// Watches for `never a -> b -> c`.
///
/// Bit `i` of its memory is set while the machine has been through the sequence as far as its
/// state `i`, and is still there.
struct SequenceMonitor: PathMonitor {
  let sequence: [Int]
  let states: StateTree

  func verdict(on route: Route, remembering memory: UInt64) -> PathVerdict<UInt64> {
    var matched: UInt64 = memory
    var exited: [Int] = []
    for stage in route.stages {
      exited += stage.exited
      // A choice is not counted as a state, so it does not break a row.
      let entersChoice: Bool = stage.entered.contains { states[$0].kind == .choice }
      if entersChoice { continue }

      matched = advance(matched, exiting: exited, entering: stage.entered)
      if matched.hasBit(sequence.count - 1) { return .broken }
      exited = []
    }
    return .watching(matched)
  }

  private func advance(_ matched: UInt64, exiting exited: [Int], entering entered: [Int]) -> UInt64
  {
    var next: UInt64 = 0
    for (index, state) in sequence.enumerated() {
      let isEntered: Bool = entered.contains(state)
      let isLeft: Bool = exited.contains(state) && !isEntered
      let isNextInRow: Bool = index == 0 || matched.hasBit(index - 1)

      let stays: Bool = matched.hasBit(index) && !isLeft
      let arrives: Bool = isEntered && isNextInRow
      if stays || arrives {
        next |= 1 << index
      }
    }
    return next
  }
}

extension UInt64 {
  fileprivate func hasBit(_ index: Int) -> Bool {
    (self >> index) & 1 == 1
  }
}
