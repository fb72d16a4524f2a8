import FSMModel

/// What SCXML calls executable content.
extension SCXMLReader {
  /// What does nothing by itself.
  private static let idleElements: Set<String> = [
    "log", "cancel", "if", "elseif", "else", "foreach",
  ]

  func actions(in block: XMLElement) throws(Finding) -> [DraftAction] {
    try actions(for: block.children[...])
  }

  private func actions(for elements: ArraySlice<XMLElement>) throws(Finding) -> [DraftAction] {
    var actions: [DraftAction] = []
    for element in elements where !XMLVocabulary.scxml.isDecoration(element.name) {
      actions += try self.actions(for: element)
    }
    return actions
  }

  private func actions(for element: XMLElement) throws(Finding) -> [DraftAction] {
    if let exact = element["fsm:action"] { return [.script(exact)] }
    if let (_, name) = element.name.cut(at: ":") {
      return [
        output(String(name), for: "\(element.cited) is not SCXML's own", at: element.position)
      ]
    }

    switch (element.name, event(of: element)) {
    case ("raise", let event?):
      return [.raise(event)]
    case ("send", let event?):
      return actions(sending: event, with: element)
    case ("send", nil):
      let name = String(element["eventexpr"]?.trimmed.nonEmpty ?? "send")
      return [
        output(name, for: "the event of this <send> cannot be worked out", at: element.position)
      ]
    case ("if", _) where hasEffects(element):
      return try branches(of: element, in: element.children[...])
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

  /// The `event`, or an `eventexpr` that is only text in quotes.
  private func event(of element: XMLElement) -> String? {
    let literal: String? = element["eventexpr"].flatMap {
      Script.expression($0, at: element.position)?.constant?.text
    }
    return element["event"].map(eventName) ?? literal
  }

  private func output(_ name: String, for cause: String, at position: SourcePosition) -> DraftAction
  {
    draft.warn("\(cause), so it becomes the output \(Spelling.cited(name))", at: position)
    return .output(name)
  }

  /// What an `<if>`, an `<elseif>` or an `<else>` does with the elements that follow it.
  private func branches(
    of head: XMLElement, in rest: ArraySlice<XMLElement>
  ) throws(Finding) -> [DraftAction] {
    guard head.name != "else" else { return try actions(for: rest) }
    guard let condition = head["cond"]?.trimmed.nonEmpty else {
      throw Finding(.syntax, "this \(head.cited) has no 'cond'", at: head.position)
    }

    let own: ArraySlice<XMLElement> = rest.prefix { $0.name != "elseif" && $0.name != "else" }
    var later: ArraySlice<XMLElement> = rest.dropFirst(own.count)

    branchDepth += 1
    defer { branchDepth -= 1 }
    guard branchDepth < Limits.nesting else { throw .tooDeep(at: head.position) }

    let otherwise: [DraftAction] =
      try later.popFirst().map { next throws(Finding) in
        try branches(of: next, in: later)
      } ?? []
    return [.branch(String(condition), then: try actions(for: own), otherwise: otherwise)]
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
    block.children.contains { child in
      guard !XMLVocabulary.scxml.isDecoration(child.name) else { return false }
      return !Self.idleElements.contains(child.name) || hasEffects(child)
    }
  }

  private func refusal(of element: XMLElement) -> Finding {
    let message = """
      this \(Spelling.cited("<\(element.name)>")) cannot be translated, \
      and leaving it out would change what the machine does
      """
    return Finding(.unsupported, message, at: element.position)
  }
}
