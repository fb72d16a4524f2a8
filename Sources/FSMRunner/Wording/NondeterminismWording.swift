import FSMModel

/// Says that the same stimuli gave two results: both of them, what differs, and the usual causes.
struct NondeterminismWording {
  /// One thing that an observation can show, in words. It is `nil` where it is left out.
  private struct Facet {
    let name: String
    let first: String?
    let second: String?
  }

  private static let usualCauses: [String] = [
    "The usual causes are a clock, a random number, the order of a Set or a Dictionary,",
    "an effect that has not settled, and state that outlives a fresh start.",
  ]

  private let first: Observation
  private let second: Observation

  init(_ first: Observation, _ second: Observation) {
    self.first = first
    self.second = second
  }

  /// - Parameter table: The path that led there, if there is one.
  func finding(of name: Name, _ occasion: String, table: [String] = []) -> Finding {
    let differences: [Facet] = differences
    var message = "\(Spelling.printable(name.text)) gave two different results \(occasion)"
    if let main = differences.first {
      let absent = "left out"
      message +=
        ": \(main.name) was \(main.first ?? absent), and another time \(main.second ?? absent)"
    }

    let both: [String] = [
      "Once:          " + Self.description(of: first),
      "Another time:  " + Self.description(of: second),
      "What differs:  " + Wording.list(differences.map(\.name)),
    ]
    let log: [String] = (first.breakdown ?? second.breakdown)?.log ?? []
    let detail: [String] = Wording.paragraphs(
      table, both, Wording.quotation(of: log), Self.usualCauses)
    return Finding(.nondeterminism, message, at: name.position, detail: detail)
  }

  private var differences: [Facet] {
    let all: [Facet] =
      switch (first, second) {
      case (.machine(let one), .machine(let other)): Self.facets(of: one, and: other)
      case (.rules(let one), .rules(let other)): Self.facets(of: one, and: other)
      default:
        [Facet(name: "the result", first: Self.kind(of: first), second: Self.kind(of: second))]
      }
    return all.filter { $0.first != $0.second }
  }

  private static func facets(of one: MachineReply, and other: MachineReply) -> [Facet] {
    func facet(_ name: String, _ words: (MachineReply) -> String?) -> Facet {
      Facet(name: name, first: words(one), second: words(other))
    }

    let keys: Set<String> = Set([one.data, other.data].compactMap(\.self).flatMap(\.keys))
    let variables: [Facet] = keys.sorted().map { key in
      facet(Spelling.cited(key)) { $0.data?[key]?.description }
    }
    return [
      facet("the state") { $0.states.map { Spelling.cited(Wording.list($0)) } },
      facet("the answer") { $0.accepted.map(acceptance) },
      facet("what it emitted") { $0.outputs?.spelled },
      facet("what it went through") { $0.via.map { $0.isEmpty ? "nothing" : Wording.list($0) } },
    ] + variables
  }

  private static func facets(of one: RuleReply, and other: RuleReply) -> [Facet] {
    [Facet(name: "the outcome", first: RuleResult(one).spelled, second: RuleResult(other).spelled)]
  }

  private static func acceptance(_ accepted: Bool) -> String {
    accepted ? "accepted" : "rejected"
  }

  private static func kind(of observation: Observation) -> String {
    guard let breakdown = observation.breakdown else { return "an answer" }

    let site: String = breakdown.trapSite.map { " at \($0)" } ?? ""
    return switch breakdown.kind {
    case .died: "a crash" + site
    case .threw: "an error"
    case .hung: "a hang"
    }
  }

  private static func description(of observation: Observation) -> String {
    switch observation {
    case .machine(let reply): description(of: reply)
    case .rules(let reply): RuleResult(reply).spelled
    case .breakdown(let breakdown): Wording.sentence(for: breakdown, "there")
    }
  }

  private static func description(of reply: MachineReply) -> String {
    var parts: [String] = []
    if let accepted = reply.accepted { parts.append(acceptance(accepted)) }
    if let via = reply.via, !via.isEmpty { parts.append("through " + Wording.list(via)) }
    if let states = reply.states { parts.append("in " + Wording.list(states)) }
    if let data = reply.data, !data.isEmpty { parts.append(Spelling.arguments(data)) }
    if let outputs = reply.outputs, !outputs.isEmpty { parts.append("emit " + outputs.spelled) }
    return parts.isEmpty ? "nothing shown" : parts.joined(separator: "; ")
  }
}
