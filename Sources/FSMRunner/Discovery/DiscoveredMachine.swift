import FSMAnalysis
import FSMLanguage
import FSMModel

/// A machine whose model comes from its implementation.
struct DiscoveredMachine {
  /// An event that is rejected and still emits something, which a spec has no way to say.
  struct NoisyRejection {
    let place: DiscoveredSpec.Place
    let outputs: [Signal]
  }

  let spec: MachineSpec
  let isComplete: Bool
  private let nodeCount: Int
  private let events: [Signal]
  private let noisyRejections: [NoisyRejection]

  /// - Parameter findings: Gains the faults that turn up on the way, even if this throws.
  init(
    _ subject: SpecSubject, of implementation: Implementation, options: CheckOptions,
    findings: inout [Finding]
  ) async throws(Finding) {
    guard let offered = implementation.offer.events else {
      throw DiscoveryWording(name: subject.name).eventsNotListed
    }

    let rules = DiscoveryRules(of: subject)
    let names: Set<String> = Set(offered.map(\.name))
    if let unknown = rules.exclusions.flatMap(\.events).first(where: { !names.contains($0.text) }) {
      throw Wording.unknownEvent(unknown, among: names)
    }

    // The arguments that scenarios spell out are samples too.
    let spelled: [Signal] = subject.spelledEvents.filter { event in
      names.contains(event.name) && !event.arguments.isEmpty
    }
    events = (offered + spelled).distinct

    var discovery: Discovery = try await Discovery(
      subject.name, of: implementation, events: events, rules: rules)
    do {
      try await discovery.explore(options: options)
    } catch {
      // A broken adapter can make a right machine look wrong, but does not make it crash.
      let cause: Finding = implementation.driver.rootCause(of: error)
      findings += discovery.findings.filter { cause.code != .adapter || $0.code == .crash }
      throw cause
    }
    findings += discovery.findings

    let written = try DiscoveredSpec(discovery.graph, of: subject)
    spec = written.spec
    isComplete = discovery.isComplete
    nodeCount = discovery.graph.nodes.count
    noisyRejections = Self.noisyRejections(in: written)
  }

  /// What a check of it leaves out.
  var notes: [String] {
    noisyRejections.isEmpty ? [] : [DiscoveryWording.note(on: noisyRejections)]
  }

  /// The machine as a spec that the implementation passes.
  var text: String {
    let position: SourcePosition = spec.name.position
    var written: MachineSpec = spec
    written.exceptions += noisyRejections.map(\.place).map { place in
      let state = StateReference(
        [place.state], known: spec.states.lastIndex { $0.name.text == place.state }, at: position)
      return UnhandledException(
        .unspecified, events: [Name(place.event, at: position)], states: [state])
    }

    let comments: [String] = noisyRejections.map(DiscoveryWording.comment(on:))
    return comments.joined() + SpecWriter.write(Specification(machines: [written]))
  }

  /// The checks of the linked model. It says nothing of events other than those that were sent.
  func check(of machine: Machine, options: CheckOptions) -> MachineCheck {
    // A transition such as `do count += 1` would lead on from where discovery stopped. The search
    // meets the same nodes in the same order, and so is stopped there too.
    var limited: CheckOptions = options
    if !isComplete { limited.maxConfigurations = nodeCount - 1 }

    let offer = SubjectOffer(
      name: machine.name.text, kind: .machine, events: events,
      limitedToSamples: Set(events.map(\.name)))
    return MachineCheck(
      machine, alphabet: Alphabet(inputs: events), origin: .discovered, offer: offer,
      options: limited)
  }

  /// The first at each place.
  private static func noisyRejections(in written: DiscoveredSpec) -> [NoisyRejection] {
    var seen: Set<DiscoveredSpec.Place> = []
    return written.graph.edges.filter(\.isCleanRejection).compactMap { edge in
      let place: DiscoveredSpec.Place = written.place(of: edge.event, in: edge.source)
      guard let outputs = edge.reply.outputs, !outputs.isEmpty, seen.insert(place).inserted else {
        return nil
      }
      return NoisyRejection(place: place, outputs: outputs)
    }
  }
}
