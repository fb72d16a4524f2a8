import FSMModel

extension Wording {
  /// Why `assertAlways` fails.
  static func cause(of problem: InvariantProblem, in subject: String, depth: Int) -> String {
    switch problem {
    case .broken(let exchanges):
      if let breakdown = exchanges.last?.observation.breakdown {
        return "\(subject) \(sentence(for: breakdown, occasion(ofLast: exchanges)))"
      }
      let events: Int = exchanges.count - 1
      let moment: String = events == 0 ? "at the start" : "after \(Spelling.count(events, "event"))"
      return "the claim about \(subject) is false \(moment)"

    case .stateNotShown:
      return "the adapter shows no state of \(subject), so the claim was never checked"

    case .noEvents:
      return "the adapter lists no events of \(subject), so only its start was checked"

    case .noEventAccepted:
      return "\(subject) accepts no event at its start, so only its start was checked"

    case .negativeDepth:
      return "the depth is \(depth), but it is a number of events"

    case .tooManyStates(let reached):
      return """
        \(subject) has too many states to try every path of \(Spelling.count(depth, "event")); \
        the claim holds with 'depth: \(reached)'
        """
    }
  }
}
