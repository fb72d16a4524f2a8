import FSMModel

/// Writes expressions as SCXML's ECMAScript data model has them.
struct ECMAScriptWriter {
  let export: Export

  func text(of expression: Expr) -> String {
    let operands: [String] = expression.operands.map { operand in
      operand.operands.count >= 2 ? "(\(text(of: operand)))" : text(of: operand)
    }

    guard !expression.parts.contains(where: hasNoTranslation) else {
      export.warn(.listInECMAScript, at: expression.position)
      return expression.description
    }

    switch expression.form {
    case .literal(.null):
      return "null"
    case .argument(let name):
      return "_event.data.\(name)"
    case .variable(let index, _):
      return export.machine.variables[index].name
    case .isActive(let state, _):
      return "In('\(export.id(of: state))')"
    case .not:
      return "!\(operands[0])"
    case .negate:
      return "-(\(operands[0]))"
    case .binary(let symbol):
      if symbol == .divide { export.warn(.divisionInECMAScript, at: expression.position) }
      return "\(operands[0]) \(symbol.rawValue) \(operands[1])"
    case .function(let function):
      return "Math.\(function.rawValue)(\(operands.joined(separator: ", ")))"
    case .conditional:
      return "\(operands[0]) ? \(operands[1]) : \(operands[2])"
    case .member(let member):
      return Self.text(of: member, operands: operands)
    case .matches:
      export.warn(.patternInECMAScript, at: expression.position)
      return expression.description
    default:
      return expression.description
    }
  }

  /// ECMAScript compares arrays by identity and adds them as text, so lists stay as they are.
  private func hasNoTranslation(_ part: Expr) -> Bool {
    switch part.form {
    case .list, .literal(.list): true
    case .member(let member): !member.appliesToText
    case .variable(let index, _): export.machine.lists.contains(index)
    default: false
    }
  }

  private static func text(of member: Expr.Member, operands: [String]) -> String {
    let receiver: String = operands[0]
    switch member {
    case .count: return "\(receiver).length"
    case .isEmpty: return "(\(receiver).length == 0)"
    case .lowercased: return "\(receiver).toLowerCase()"
    case .uppercased: return "\(receiver).toUpperCase()"
    case .hasPrefix: return "\(receiver).startsWith(\(operands[1]))"
    case .hasSuffix: return "\(receiver).endsWith(\(operands[1]))"
    default: return "\(receiver).includes(\(operands[1]))"
    }
  }
}
