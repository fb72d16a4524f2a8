import FSMModel

extension Statechart {
  /// What the words before a slash or a colon say of the rest of a line.
  private enum Heading {
    case entry, exit, activity, remark

    /// The words are in lower case, with no spaces, and without an `on` before them.
    init?(_ words: Substring) {
      let key: String = words.lowercased().filter { !$0.isWhitespace && $0 != "_" }

      switch key.after(prefix: "on") ?? key[...] {
      case "entry", "enter", "entering", "entryaction", "entryactions": self = .entry
      case "exit", "exiting", "leaving", "exitaction", "exitactions": self = .exit
      case "do", "during": self = .activity
      case "comment", "note", "description", "remark": self = .remark
      default: return nil
      }
    }
  }

  /// Whether a line is only `Entry:` or the like, so that its actions are on the lines below.
  static func isHeading(_ line: Substring) -> Bool {
    "/:".contains(line.last ?? " ") && Heading(line.dropLast()) != nil
  }

  /// Takes in a line of a state's description. It is only text unless it is an entry or exit
  /// action, or `event / action`.
  func describe(_ state: Int, as raw: Substring, at position: SourcePosition) {
    var text: Substring = raw.drop { $0 == ":" || $0 == " " }
    let words: Substring = text.take { $0 != "/" && $0 != ":" }
    let hasSlash: Bool = text.first == "/"

    switch text.take(anyOf: ["/", ":"]) ? Heading(words) : nil {
    case .entry:
      draft.states[state].entry += ArrowLabel.actions(in: text, entities: entities)
    case .exit:
      draft.states[state].exit += ArrowLabel.actions(in: text, entities: entities)
    case .activity where hasSlash:
      let message = """
        the activity \(Spelling.cited(String(raw))) runs by itself while the state is active, \
        and is left out
        """
      draft.warn(message, at: position)
    case .activity, .remark:
      break
    case nil:
      describeWithoutHeading(state, as: raw, at: position)
    }
  }

  private func describeWithoutHeading(_ state: Int, as raw: Substring, at position: SourcePosition)
  {
    if let label = labelThatStays(raw) {
      lines.append(Line(from: .state(state), to: .state(state), label: label, position: position))
    } else if raw.contains(" = "), entities.decode(raw).hasSuffix(";") {
      let message = """
        \(Spelling.cited(entities.decode(raw))) does not say when it runs, and is left out; \
        write 'entry / …' if it is on entry
        """
      draft.warn(message, at: position)
    }
  }

  /// Reads `event / action` or `on event / action`, which a state does without being left.
  private func labelThatStays(_ raw: Substring) -> ArrowLabel? {
    let hasOn: Bool = raw.prefix("on ".count).lowercased() == "on " && !raw.hasPrefix("on /")
    var label = ArrowLabel(hasOn ? raw.dropFirst("on ".count) : raw, entities: entities)

    // A slash with no spaces round it is as likely to be part of a word, as in I/O.
    guard raw.contains(" / ") || hasOn || label.defers else { return nil }
    guard !label.triggers.isEmpty, !label.actions.isEmpty else { return nil }
    label.stays = true
    label.isDoubtful = false
    return label
  }
}
