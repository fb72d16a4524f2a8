import FSMModel

/// What SCXML calls executable content.
extension SCXMLReader {
  private static let elementsWithEffects: Set<String> = ["raise", "send", "assign", "script"]

  func actions(in block: XMLElement) throws(Finding) -> [DraftAction] {
    var actions: [DraftAction] = []
    for element in children(of: block) {
      actions += try self.actions(for: element)
    }
    return actions
  }

  private func actions(for element: XMLElement) throws(Finding) -> [DraftAction] {
    if let exact = element["fsm:action"] { return [.script(exact)] }

    switch (element.name, element["event"].map(eventName)) {
    case ("raise", let event?):
      return [.raise(event)]
    case ("send", let event?):
      return actions(sending: event, with: element)
    case ("assign", _):
      let variable: String = element["location"] ?? element["name"] ?? ""
      let value: String = element["expr"] ?? String(element.text.trimmed)
      return [.script("\(variable) = \(value)")]
    case ("script", _):
      let script: String = element["src"].map { "script \($0)" } ?? element.text
      return Script.statements(in: script).map(DraftAction.script)
    case ("log", _), ("cancel", _):
      draft.warn("<\(element.name)> is left out", at: element.position)
      return []
    case ("if", _), ("foreach", _):
      guard !hasEffects(element) else { throw refusal(of: element) }
      draft.warn("an <\(element.name)> that only logs is left out", at: element.position)
      return []
    default:
      throw refusal(of: element)
    }
  }

  /// What is sent elsewhere is an output, and what the machine sends itself is raised.
  private func actions(sending event: String, with send: XMLElement) -> [DraftAction] {
    if send["target"] == "#_internal" { return [.raise(event)] }

    let cited: String = Spelling.cited(event)
    if !send.children.isEmpty || send["namelist"] != nil {
      draft.warn("the data sent with \(cited) is left out", at: send.position)
    }
    if send["target"] != nil || send["targetexpr"] != nil { return [.output(event)] }

    if send["delay"] != nil || send["delayexpr"] != nil {
      let message = "the <send> of \(cited) has a delay, so the tests send that event instead"
      draft.warnOfDelay(Name(event, at: send.position), message)
      return []
    }
    draft.warn("the <send> of \(cited) is taken as a <raise>", at: send.position)
    return [.raise(event)]
  }

  /// Notes the delayed events that a state sends itself on entry, which a clock can make timers.
  func noteDelays(startedBy entry: XMLElement, of state: Int, declaredBy declaration: XMLElement) {
    let onExit: [XMLElement] = children(of: declaration).filter { $0.name == "onexit" }.flatMap(
      children(of:))
    let cancels: [XMLElement] = onExit.filter { $0.name == "cancel" }

    for send in children(of: entry) where send.name == "send" {
      guard send["target"] == nil, send["targetexpr"] == nil, let event = send["event"],
        let time = send["delay"].flatMap(Self.time)
      else { continue }

      let name = Name(eventName(event), at: send.position)
      let cancel: XMLElement? = cancels.first { $0["sendid"] == send["id"] }
      let ending: DelayedEvent.Ending =
        cancel.map { .cancelled(at: $0.position) } ?? .neverCancelled
      draft.delays.append(Draft.Delay(event: name, state: state, time: time, ending: ending))
    }
  }

  /// A time as CSS writes it, such as `500ms` or `.5s`.
  private static func time(_ written: String) -> Milliseconds? {
    let text: Substring = written[...].trimmed
    let number: Substring = text.prefix { !$0.isLetter }
    guard let amount = Double(number) else { return nil }
    return TimeUnit(rawValue: text.dropFirst(number.count).lowercased())?.time(.double(amount))
  }

  private func hasEffects(_ block: XMLElement) -> Bool {
    children(of: block).contains { Self.elementsWithEffects.contains($0.name) || hasEffects($0) }
  }

  private func refusal(of element: XMLElement) -> Finding {
    let message = """
      this \(Spelling.cited("<\(element.name)>")) cannot be translated, \
      and leaving it out would change what the machine does
      """
    return Finding(.unsupported, message, at: element.position)
  }
}
