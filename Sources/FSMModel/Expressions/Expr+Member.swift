extension Expr {
  /// What may follow a dot, after text, a list or a rule set's outcomes.
  package enum Member: String, Sendable, CaseIterable {
    case count, isEmpty, contains
    case hasPrefix, hasSuffix, matches, lowercased, uppercased
    case first, last, dropFirst, dropLast

    package var takesArgument: Bool {
      self == .contains || self == .hasPrefix || self == .hasSuffix || self == .matches
    }

    /// Whether brackets follow it, with or without an argument.
    package var isMethod: Bool {
      self != .count && self != .isEmpty && self != .first && self != .last
    }

    /// Whether it gives a truth.
    package var isTest: Bool { takesArgument || self == .isEmpty }

    /// Whether a text has a part: at its start, at its end, or anywhere.
    package func finds(_ part: String, in text: String) -> Bool {
      switch self {
      case .hasPrefix: text.starts(with: part)
      case .hasSuffix: text.reversed().starts(with: part.reversed())
      default: part.isEmpty || text.firstRange(of: part) != nil
      }
    }

    /// A text in the letter case that this stands for.
    package func changingCase(of text: String) -> String {
      self == .lowercased ? text.lowercased() : text.uppercased()
    }
  }

  /// The dotted name that it would be if its members were parts, as `cart.count` may be.
  package var dottedName: String? {
    switch form {
    case .name(let name): name
    case .member(let member) where !member.isMethod:
      operands[0].dottedName.map { "\($0).\(member.rawValue)" }
    default: nil
    }
  }
}
