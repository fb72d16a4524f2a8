import FSMModel

/// Finds a shortest path on which two machines behave differently.
///
/// Behaviour is acceptance, outputs and calls, and state names too where neither machine has outputs.
package struct BehaviourDiff {
  package enum Result {
    /// Nothing is known of what lies beyond the bounds, each of which is a clause such as
    /// "where 'path' has its 'max'".
    case equivalent(bounds: [String])
    /// The events, and what each machine may do on the last of them.
    case different(path: [Signal], old: String, new: String)
    case unfinished(pairs: Int)
  }

  /// The most combinations of arguments that one event is tried with.
  private static let mostSamples: Int = 8192
  /// Where there are more, those nearest to this many of the machines' own samples come first.
  private static let mostCentres: Int = 64
  /// How many configurations of each machine have their guards solved.
  private static let mostSolvedIn: Int = 10_000

  private let old: Machine
  private let new: Machine
  package let inputs: [Signal]
  /// The parameters whose samples may miss a difference.
  package let sampled: [String]

  package init(_ old: Machine, _ new: Machine, sharedEventsOnly: Bool) {
    let alphabets: [Alphabet] = [Alphabet(old), Alphabet(new)]
    let samples: [Signal] = zip([old, new], alphabets).flatMap(Self.inputs(of:from:))
    let samplesByEvent = Dictionary(grouping: samples, by: \.name)

    var events: [String] = samples.map(\.name).distinct
    if sharedEventsOnly {
      events.removeAll { old.event(named: $0) == nil || new.event(named: $0) == nil }
    }

    self.old = old
    self.new = new
    inputs = events.flatMap { Self.crossing(samplesByEvent[$0] ?? [], of: $0) }
    sampled = alphabets.flatMap(\.sampled).distinct
  }

  /// Compares the machines in at most `limit` pairs of configurations.
  package func run(limit: Int) -> Result {
    var search = DifferenceSearch(old: old, new: new, inputs: inputs)
    return search.run(limit: limit)
  }

  /// A machine's samples, with the inputs that were solved for near its start.
  private static func inputs(of machine: Machine, from alphabet: Alphabet) -> [Signal] {
    guard !alphabet.openEvents.isEmpty else { return alphabet.inputs }
    return StateGraph(exploring: machine, alphabet: alphabet, limit: mostSolvedIn).commonInputs
  }

  /// An event with each machine's boundaries crossed with the other's.
  private static func crossing(_ samples: [Signal], of event: String) -> [Signal] {
    let given: [[String: Value]] = samples.map(\.arguments)
    let parameters: [String] = given.flatMap { $0.keys.sorted() }.distinct
    let values: [[Value]] = parameters.map { parameter in
      given.compactMap { $0[parameter] }.distinct
    }

    let combinations = Combinations(names: parameters, values: values)
    let centres: [[String: Value]] = given.prefix(mostCentres).map(combinations.completing)
    return combinations.upTo(mostSamples, around: centres).map { Signal(event, arguments: $0) }
  }
}
