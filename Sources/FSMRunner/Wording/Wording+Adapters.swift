import FSMModel

/// What is said of an adapter's own faults.
extension Wording {
  private static let longestAdapterMessage: Int = 600
  private static let mostEventsNamed: Int = 10
  private static let mostOffersNamed: Int = 12

  static func adapterFault(_ message: String, log: [String] = []) -> Finding {
    Finding(
      .adapter, Spelling.clipped(message, to: longestAdapterMessage), detail: quotation(of: log))
  }

  // MARK: Hello

  static func noAnswerToHello(_ breakdown: Breakdown) -> Finding {
    let message: String =
      switch breakdown {
      case .died(let ending, _):
        "the adapter \(ending) before it answered hello"
      case .hung(let time, _):
        "the adapter did not answer hello within \(seconds(time)); does it flush each line?"
      case .threw(let error), .restless(let error):
        "the adapter answered hello with an error: \(error)"
      }
    return adapterFault(message, log: breakdown.log)
  }

  static func uselessAnswerToHello(_ reply: AdapterReply, log: [String]) -> Finding {
    switch reply {
    case .error(let error), .restless(let error), .unusable(let error):
      adapterFault("the adapter answered hello with an error: \(error)", log: log)
    case .subjects, .machine, .rules:
      adapterFault("the adapter's answer to hello lists no subjects", log: log)
    }
  }

  static let unreadablePending: Finding = adapterFault(
    #"in the adapter's reply, "pending" must be a list of {"id", "name", "args"} objects, with ids from 1"#
  )

  static func twoSubjectsOfOneName(log: [String]) -> Finding {
    adapterFault("the adapter serves two subjects of one name", log: log)
  }

  // MARK: What it serves

  static func notServed(_ name: Name, offers: [SubjectOffer]) -> Finding {
    let names: [String] = offers.prefix(mostOffersNamed).map { Spelling.cited($0.name) }
    let served: String = names.isEmpty ? "nothing" : list(names)
    return Finding(
      .adapter, "the adapter does not serve \(name.cited) (it serves \(served)); \(howToExcuse)")
  }

  static let howToExcuse: String =
    "to check only its spec, list it under \"withoutAdapter\" in fsmcheck.json"

  static func wrongKind(_ offer: SubjectOffer, for name: Name) -> Finding {
    let served = "\(Spelling.cited(offer.name)) as a \(offer.kind.noun)"
    return Finding(
      .adapter, "the adapter serves \(served), which the spec says it is not", at: name.position)
  }

  static func noMachine(named subject: String?, among machines: [SubjectOffer]) -> Finding {
    guard let subject else { return Finding(.adapter, "the adapter serves no machine") }

    let hint: String = NearestName.hint(subject, machines.map(\.name))
    return Finding(.adapter, "the adapter serves no machine \(Spelling.cited(subject))\(hint)")
  }

  /// - Parameter unknown: The events that it has and the spec does not, which may be misspelt.
  static func lacksEvents(_ events: [Name], of name: Name, thoughItHas unknown: Set<String>)
    -> Finding
  {
    let noun: String = events.count == 1 ? "event" : "events"
    let names: String = list(events.prefix(mostEventsNamed).map(\.cited))
    let isAnswer: Bool = CallResult.allCases.contains {
      events[0].text.hasSuffix("." + $0.rawValue)
    }
    let nearest: String = NearestName.hint(events[0].text, unknown)
    let hint: String =
      nearest.isEmpty && isAnswer
      ? "; to answer a call, a state needs 'calls' with its name" : nearest
    return Finding(
      .adapter, "the adapter for \(name.cited) lacks the \(noun) \(names)\(hint)",
      at: events[0].position)
  }

  static func hasNoClock(for name: Name, at position: SourcePosition) -> Finding {
    let cause = "the adapter for \(name.cited) has no clock, so no time can pass"
    return Finding(.adapter, "\(cause); use a SimulatedAdapter, or offer \"clock\"", at: position)
  }

  static func takesNoEventsTogether(for name: Name, at position: SourcePosition) -> Finding {
    let cause = "the adapter for \(name.cited) takes only one event at a time"
    return Finding(
      .adapter, "\(cause); use a SimulatedAdapter, or offer \"together\"", at: position)
  }

  static func takesNoSchedules(for name: Name, at position: SourcePosition) -> Finding {
    let cause = "the adapter for \(name.cited) cannot run its tasks in a given order"
    return Finding(
      .adapter, "\(cause); use a SimulatedAdapter, or offer \"schedules\"", at: position)
  }

  // MARK: What it shows

  static func showsNoCalls(of name: Name, suchAs call: Signal) -> Finding {
    let message = """
      the adapter for \(name.cited) shows no calls, so \(Spelling.cited(call.name)) cannot be answered; \
      use a SimulatedAdapter, or list each with its "id" and "name" under "pending"
      """
    return Finding(.adapter, message)
  }

  static func cannotStartInstance(_ error: String, log: [String]) -> Finding {
    adapterFault("the adapter could not start an instance: \(error)", log: log)
  }

  static func answerWithoutOutcomes(log: [String]) -> Finding {
    adapterFault("the adapter did not answer with outcomes", log: log)
  }

  static func stateShownOnlySometimes(of name: Name, missingAfter step: Expectation) -> Finding {
    let message = """
      the adapter shows the state of \(name.cited) after some events, but not after \
      \(cited(step.stimulus)), where the spec says \(Spelling.cited(list(step.stateNames)))
      """
    return Finding(.adapter, message)
  }

  static func nothingCompared(of name: Name, showing keys: Set<String>) -> Finding {
    let data: String = list(keys.sorted().map(Spelling.cited))
    let advice: String = keys.isEmpty ? "" : ", or give the spec a variable for some of \(data)"
    let message = """
      the adapter shows nothing of \(name.cited) that the spec speaks of, so nothing was \
      compared; report its state\(advice)
      """
    return Finding(.adapter, message, at: name.position)
  }

  static func name(of unseen: Unseen) -> String {
    switch unseen {
    case .state: "its state"
    case .outputs: "outputs"
    case .variable(let name): Spelling.cited(name)
    case .grades: "grades"
    }
  }

  // MARK: A model that is served

  static let noInstance: String = "there is no instance; send \"start\" first"

  static let noSuchCall: String = "it answers no pending call, or has too many requests together"

  static let noSchedules: String = "a model has no tasks to schedule"

  static func noModel(of kind: SubjectKind, named name: String) -> String {
    "there is no \(kind.noun) \(Spelling.cited(name))"
  }
}
