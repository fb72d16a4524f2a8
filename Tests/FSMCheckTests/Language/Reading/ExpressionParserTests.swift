import FSMLanguage
import FSMModel
import Testing

struct ExpressionParserTests {
  @Test(arguments: [
    ("a -> b on x if", "2:15: expected an expression, but found the end of the line [syntax]"),
    (
      "a -> b on x if 0 < n < 1",
      "2:22: comparisons cannot be chained; join them with '&&' [syntax]"
    ),
    ("a -> b on x if (n > 0", "3:1: expected ')', but found '}' [syntax]"),
    (
      "a -> b on x if n == 9223372036854775808",
      "2:21: '9223372036854775808' is too large for an Int [type]"
    ),
    (
      #"a -> b on x if "s".isEmpy"#,
      "2:20: expected 'count', 'isEmpty', 'contains', 'hasPrefix', 'hasSuffix', 'matches', 'lowercased', 'uppercased', 'first', 'last', 'dropFirst' or 'dropLast', but found 'isEmpy'; did you mean 'isEmpty'? [syntax]"
    ),
    ("a -> b on x if in()", "2:19: expected a state, but found ')' [syntax]"),
    (
      "a -> b on x do n",
      "2:17: expected '=', '+=' or the like, but found the end of the line [syntax]"
    ),
    ("a -> b on x do n ?? 1", "2:18: expected '=', '+=' or the like, but found '??' [syntax]"),
    (
      "a -> b on x emit o(1)",
      "2:20: expected an argument's name (a name that is a number goes in double quotes), but found '1' [syntax]"
    ),
    (
      "a -> b on x emit o(n)",
      "2:21: expected ':' and a value, as arguments are named, but found ')' [syntax]"
    ),
    (
      "a -> b on x emit o do n = 1",
      "2:20: 'do' is out of order; the order is on, if, do, raise, emit [syntax]"
    ),
  ])
  func anErrorNamesItsPlaceAndCause(line: String, error: String) throws {
    #expect(try SpecProbe.errors(inMachine: line) == [error])
  }

  @Test(arguments: [
    ("a || b && c", "(a || (b && c))"),
    ("a - b - c * d % e", "((a - b) - ((c * d) % e))"),
    ("a ?? b + 1 < c", "((a ?? (b + 1)) < c)"),
    ("a && b && c && d", "((a && b) && (c && d))"),
    ("(a ||\n b\n) && !c", "((a || b) && !c)"),
    ("self.n - -1", "(self.n - -1)"),
    (#""my rules"(n: 1,).count > grade(a.b)"#, #"("my rules"(n: 1).count > grade(a.b))"#),
  ])
  func operatorsBindAsInSwift(text: String, grouping: String) throws {
    let expression = try #require(SpecReader.expression(text, at: SourcePosition(file: "")))

    #expect(bracketed(expression) == grouping)
  }

  @Test func aLongConjunctionIsNotADeepOne() {
    let text = Array(repeating: "a", count: 1024).joined(separator: " && ")

    #expect(SpecReader.expression(text, at: SourcePosition(file: ""))?.depth == 11)
  }

  private func bracketed(_ expression: Expr) -> String {
    guard case .binary(let symbol) = expression.form else { return expression.description }
    return "(" + expression.operands.map(bracketed).joined(separator: " \(symbol.rawValue) ") + ")"
  }
}
