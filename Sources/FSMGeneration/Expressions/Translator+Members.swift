import FSMModel

// What follows a dot.
extension Translator {
  func code(ofMember member: Expr.Member, in whole: Expr) throws(Finding) -> Snippet {
    let receiver: Expr = whole.operands[0]
    if case .consult(let rules) = receiver.form {
      return try code(of: member, ofOutcomesOf: rules, in: whole)
    }
    if let element = try type(of: receiver).element {
      return try code(of: member, ofListOf: element, in: whole)
    }
    return try code(of: member, ofTextIn: whole)
  }

  func match(of text: Expr, with pattern: TextPattern) throws(Finding) -> Snippet {
    if let symbol = pattern.setOperator {
      let message =
        "inside brackets, Swift reads '\(symbol)' in another way; put a backslash before it"
      throw Finding(.unsupported, message, at: text.position)
    }
    guard (try? Regex(pattern.source)) != nil else {
      let message = "Swift cannot read the regular expression \(Spelling.cited(pattern.source))"
      throw Finding(.unsupported, message, at: text.position)
    }
    let regex = "try! Regex(\(Spelling.quoted(pattern.source)))"
    let match: Snippet = try code(text, as: .string).followed(by: ".wholeMatch(of: \(regex))")
    return Snippet(match, .unequal, Snippet("nil"))
  }

  private func code(
    of member: Expr.Member, ofListOf element: SwiftType, in whole: Expr
  ) throws(Finding) -> Snippet {
    if member == .contains {
      let shared: SwiftType = try joined([element, type(of: whole.operands[1])], in: whole)
      let wanted: Snippet = try code(whole.operands[1], as: shared.concrete)
      return try standingAlone(whole.operands[0], as: .list(shared))
        .followed(by: ".contains(\(wanted))")
    }

    let result: Snippet = try standingAlone(whole.operands[0], as: .list(element))
      .followed(by: member.suffix())
    switch member {
    case .dropFirst, .dropLast:
      return Snippet("Array(\(result))")
    case .first where element.isOptional, .last where element.isOptional:
      return result.followed(by: ".flatMap({ $0 })")
    default:
      return result
    }
  }

  private func code(of member: Expr.Member, ofTextIn whole: Expr) throws(Finding) -> Snippet {
    let text: Snippet = try code(whole.operands[0], as: .string)
    guard member.takesArgument else { return text.followed(by: member.suffix()) }

    let part: Snippet = try code(whole.operands[1], as: .string)

    let mayBeEmpty: Bool = whole.operands[1].constant?.text?.isEmpty != false
    guard member == .contains, mayBeEmpty else { return text.followed(by: member.suffix(part)) }

    // Where Foundation is imported, `contains` finds the empty text nowhere.
    return Snippet(text.followed(by: ".firstRange(of: \(part))"), .unequal, Snippet("nil"))
  }

  private func code(
    of member: Expr.Member, ofOutcomesOf rules: RuleSet, in whole: Expr
  ) throws(Finding) -> Snippet {
    guard let method = vocabulary.ruleSets[rules.name.text] else { throw whole.hasNoType }
    if member == .count, rules.mayGiveOneNameTwice {
      let message =
        "the outcomes of \(rules.name.cited) are known by name alone, so they cannot be counted where two have one name"
      throw Finding(.unsupported, message, at: whole.position)
    }

    let inputs: [String] = try zip(whole.operands[0].operands, method.fields).map {
      input, field throws(Finding) in try code(input, as: field.type).description
    }
    let outcome: Snippet? = try whole.operands.dropFirst().first.map { name throws(Finding) in
      try code(name, as: .string)
    }
    return Snippet("\(method.name)\(method.arguments(inputs))\(member.suffix(outcome))")
  }
}

extension Expr.Member {
  fileprivate func suffix(_ argument: Snippet? = nil) -> String {
    isMethod ? ".\(rawValue)(\(argument?.description ?? ""))" : ".\(rawValue)"
  }
}

extension TextPattern {
  /// What is plain text inside brackets to a spec, and a nested class or a set operation to Swift.
  fileprivate var setOperator: Substring? {
    let withoutEscapes: String = source.replacing(#/(?s)\\./#, with: "x")
    let insides: [Substring] = withoutEscapes.matches(of: #/\[\^?(\]?[^\]]*)\]/#).map(\.1)
    return insides.compactMap { $0.firstMatch(of: #/\[|&&|~~|--/#)?.0 }.first
  }
}

extension RuleSet {
  /// Whether two outcomes of one result may differ in their arguments alone.
  fileprivate var mayGiveOneNameTwice: Bool {
    let byRule: [[SignalTemplate]] = rules.map(\.outcomes)
    let together: [[SignalTemplate]] = policy.isSingleHit ? byRule : [Array(byRule.joined())]
    return together.contains { outcomes in
      outcomes.map(\.description).distinct.count > outcomes.map(\.name.text).distinct.count
    }
  }
}
