import FSMModel
import Testing

struct ExprSpellingTests {
  @Test(arguments: [
    "(a || b) && !(c && d)",
    "a - (b - c)",
    "(a + b) * c",
    "(a < b) == (c < d)",
    "!!a",
    "-(-a)",
    "(-a).count",
    #"(a ?? "").hasPrefix(b + c)"#,
    #"in(p."a b") && grade(x.y) > 0.5"#,
    #""a b"(n: 1, "c d": 2).isEmpty"#,
  ])
  func bracketsThatMatterAreKept(text: String) throws {
    #expect(try ModelText.expression(text).description == text)
  }

  @Test(arguments: [
    ("(a - b) - c", "a - b - c"),
    ("a && (b && c)", "a && b && c"),
    ("(a * b) + (-c)", "a * b + -c"),
  ])
  func otherBracketsAreDropped(text: String, spelled: String) throws {
    #expect(try ModelText.expression(text).description == spelled)
  }

  @Test func aLongChainIsJoinedInAShallowTree() throws {
    let names = (0..<64).map { "a\($0)" }
    let terms = try names.map(ModelText.expression)
    let chain = try #require(Expr.joining(terms[...], with: .or))

    #expect(chain.description == names.joined(separator: " || "))
    #expect(chain.depth == 7)
  }
}
