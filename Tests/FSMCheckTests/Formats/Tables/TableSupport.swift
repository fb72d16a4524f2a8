import FSMModel
import FSMRunner
import Testing

extension SpecSet {
  /// The rule set of a name, or else the last.
  func ruleSet(_ name: String? = nil) throws -> RuleSet {
    try #require(isValid, "\(findings.map(\.message))")
    let all = subjects.compactMap { $0.model?.rules }
    return try #require(all.last { name == nil || $0.name.text == name })
  }
}

extension RuleSet {
  /// What it gives for values that are in the order of its inputs.
  func answer(_ values: Value...) -> String {
    let inputs = Dictionary(uniqueKeysWithValues: zip(self.inputs.map(\.name.text), values))
    do {
      return try evaluate(inputs).spelled
    } catch {
      return error.code.rawValue
    }
  }
}

/// A DMN file with these elements in it.
func dmn(_ body: String) -> String {
  """
  <definitions xmlns="https://www.omg.org/spec/DMN/20230324/MODEL/" name="d" namespace="urn:d">
  \(body)
  </definitions>
  """
}

/// A decision. Each row has the inputs' cells, and then the outputs', with bars between them.
func decision(
  _ name: String = "T", _ attributes: String = "", needs: [String] = [], inputs: [String],
  outputs: String = "<output/>", rows: [String]
) -> String {
  func text(_ cell: some StringProtocol) -> String {
    "<text>\(String(cell).replacing("<", with: "&lt;"))</text>"
  }

  let links = needs.map {
    "<informationRequirement><requiredDecision href='#\($0)'/></informationRequirement>"
  }
  let columns = inputs.map { "<input><inputExpression>\(text($0))</inputExpression></input>" }
  let rules = rows.map { row in
    let cells = row.split(separator: "|", omittingEmptySubsequences: false)
    let tests = cells.prefix(inputs.count).map { "<inputEntry>\(text($0))</inputEntry>" }
    let results = cells.dropFirst(inputs.count).map { "<outputEntry>\(text($0))</outputEntry>" }
    return "<rule>\((tests + results).joined())</rule>"
  }

  return """
    <decision id="\(name)" name="\(name)">\(links.joined())<decisionTable \(attributes)>\(columns.joined())\(outputs)
    \(rules.joined(separator: "\n"))
    </decisionTable></decision>
    """
}
