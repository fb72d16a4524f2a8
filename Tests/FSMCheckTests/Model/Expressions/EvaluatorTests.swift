import FSMModel
import Testing

struct EvaluatorTests {
  @Test(arguments: [
    ("1 + 2 * 3 - 4", "3"),
    ("-7 / 2", "-3"),
    ("-7 % 2", "-1"),
    ("1 / 2.0 + 1.5 * 2 - 1", "2.5"),
    ("-(1.5)", "-1.5"),
    (#""a" + "b""#, #""ab""#),
    ("absent ?? 4", "4"),
    ("3 ?? 4", "3"),
    (#""é😀".count"#, "2"),
    (#"R(n: 2).count"#, "2"),
  ])
  func valuesAreSwifts(expression: String, value: String) throws {
    #expect(try evaluate(expression).description == value)
  }

  @Test(arguments: [
    ("1 < 2", "2 < 2"),
    ("2 <= 2.0", "3 <= 2.0"),
    (#""b" > "a""#, #""a" > "a""#),
    ("2 >= 2", "1 >= 2"),
    ("1 == 1.0", "1 != 1.0"),
    ("absent == nil", "absent == 0"),
    ("true || 1 / 0 == 0", "false && 1 / 0 == 0"),
    ("!false", "!true"),
    (#""".isEmpty"#, #""a".isEmpty"#),
    (#""abc".hasPrefix("ab")"#, #""abc".hasPrefix("bc")"#),
    (#""abc".hasSuffix("bc")"#, #""abc".hasSuffix("ab")"#),
    (#""abc".contains("")"#, #""abc".contains("ac")"#),
    (#""abc".matches("a.*")"#, #""abc".matches("a")"#),
    ("R(n: 0).isEmpty", "R(n: 1).isEmpty"),
    (#"R(n: 2).contains("two")"#, #"R(n: 1).contains("two")"#),
  ])
  func conditionsAreSwifts(holding: String, failing: String) throws {
    #expect(try evaluate(holding) == .bool(true))
    #expect(try evaluate(failing) == .bool(false))
  }

  @Test(arguments: [
    ("1 % 0", "'1 % 0' divides by zero"),
    ("1.0 / 0", "'1.0 / 0' divides by zero"),
    ("4611686018427387904 * 2", "'4611686018427387904 * 2' overflows"),
    ("1e308 * 10", "'1e+308 * 10' overflows"),
    ("absent < 1", "'absent' is nil here"),
    ("long + long", "'long + long' is longer than 4,096 bytes"),
    ("R(n: 3).count", "'n' would be 3, which is outside 0...2"),
  ])
  func whatWouldTrapIsOutOfRange(expression: String, message: String) throws {
    let finding = try #require(throws: Finding.self) { try evaluate(expression) }

    #expect(finding.message == message)
    #expect(finding.code == .outOfRange)
  }

  @Test func anUncheckedNameHasNoValue() throws {
    let name = try ModelText.expression("n")
    var evaluator = Evaluator()
    let finding = try #require(throws: Finding.self) { try evaluator.value(name) }

    #expect(ModelText.line(for: finding) == "1:1: 'n' has no value here [type]")
  }

  private func evaluate(_ text: String) throws -> Value {
    let rules = try ModelText.rules(
      "rules R all { input n: 0...2; rule one if n >= 1; rule two if n >= 2 }")
    let parameters = [
      TypedName(Name("absent", at: ModelText.start), ValueType(.int, isOptional: true)),
      TypedName(Name("long", at: ModelText.start), ValueType(.string)),
    ]
    let checker = TypeChecker(arguments: parameters, ruleSets: ["R": rules])

    let label = Name("value", at: ModelText.start)
    let output = SignalTemplate(label, arguments: [(label, try ModelText.expression(text))])
    let checked = try checker.template(output).arguments[0].value

    var evaluator = Evaluator(arguments: ["long": .string(String(repeating: "a", count: 2049))])
    return try evaluator.value(checked)
  }
}
