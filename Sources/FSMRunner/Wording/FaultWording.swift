import FSMModel

/// Puts a machine's fault into words: its shortest failure, and where else it shows.
struct FaultWording {
  private static let mostListed: Int = 4

  let machine: Machine
  let origin: ModelOrigin

  func finding(for fault: Fault) -> Finding {
    let wording = FailureWording(fault.failure, of: machine, origin: origin)
    let race: Finding? = fault.schedules.map { RaceWording(wording, schedules: $0).finding }
    var finding: Finding = fault.otherResult.map(wording.nondeterminism) ?? race ?? wording.finding
    finding.detail = Wording.paragraphs(
      finding.detail, otherPlaces(of: fault), scenarios(of: fault))
    return finding
  }

  private func otherPlaces(of fault: Fault) -> [String] {
    guard let first = Self.place(of: fault.failure) else { return [] }

    let others: [String] = fault.elsewhere.compactMap(Self.place).distinct.filter { $0 != first }
    return others.isEmpty ? [] : ["The same goes wrong on \(Self.list(others))."]
  }

  private func scenarios(of fault: Fault) -> [String] {
    guard !fault.scenarios.isEmpty else { return [] }

    let noun: String = fault.scenarios.count == 1 ? "scenario" : "scenarios"
    return ["It fails the \(noun) \(Self.list(fault.scenarios.map(Spelling.quoted)))."]
  }

  private static func place(of failure: Failure) -> String? {
    guard let last = failure.earlierSteps.last else { return nil }
    return "\(failure.expected.stimulus.name) in \(Wording.list(last.stateNames))"
  }

  private static func list(_ items: [String]) -> String {
    let rest: [String] = items.count > mostListed ? ["and \(items.count - mostListed) more"] : []
    return (items.prefix(mostListed) + rest).joined(separator: "; ")
  }
}
