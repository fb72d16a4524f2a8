/// A budget for solving. It counts steps and not time, so that results are the same on any machine.
final class Effort {
  private var left: Int
  /// A larger budget that this one is part of.
  private let whole: Effort?

  init(_ steps: Int, partOf whole: Effort? = nil) {
    left = steps
    self.whole = whole
  }

  var isSpent: Bool { left <= 0 || whole?.isSpent == true || Task.isCancelled }

  func spend(_ steps: Int) throws(Undecided) {
    left -= steps
    try whole?.spend(steps)
    if left < 0 { throw Undecided() }
  }
}
