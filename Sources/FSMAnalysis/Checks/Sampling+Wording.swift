import FSMModel

/// Where not every value was tried, a finding says no more than is known.
extension Finding {
  /// A claim that something never happens, which the values that were tried cannot prove.
  ///
  /// - Parameters:
  ///   - claim: What was not found, as the start of a sentence.
  ///   - names: The parameters or inputs that were sampled.
  static func notFound(_ claim: String, sampling names: [String], at position: SourcePosition)
    -> Finding
  {
    let message = """
      \(claim), but \(clause(onSampled: names)); narrow its type, or add 'samples' that get there
      """
    return Finding(.limit, message, at: position)
  }

  /// A claim that held wherever it was tried.
  static func heldSoFar(_ claim: String, sampling names: [String], at position: SourcePosition)
    -> Finding
  {
    Finding(.sampled, "\(claim) at the values tried, but \(clause(onSampled: names))", at: position)
  }

  /// One warning for each expression that the solver could neither make fail nor show to be safe.
  static func noFailureSoFar(in risks: [Expr], sampling names: [String]) -> [Finding] {
    var positions: Set<SourcePosition> = []
    return risks.filter { positions.insert($0.position).inserted }.map { risk in
      let claim = "\(Spelling.cited(risk.description)) is never out of range"
      return .heldSoFar(claim, sampling: names, at: risk.position)
    }
  }

  private static func clause(onSampled names: [String]) -> String {
    "not every value of \(names.joined(separator: ", ")) was tried"
  }
}
