import FSMModel
import Testing

struct JSONParserTests {
  @Test(
    arguments: [
      ("null", .null),
      ("false", .bool(false)),
      ("-12", .int(-12)),
      ("1.0", .double(1)),
      ("1E+2", .double(100)),
      ("9223372036854775808", .double(9_223_372_036_854_775_808)),
      ("\u{A0}\t\r\n true", .bool(true)),
      (#""\"\\\/\b\f\n\r\t""#, .string("\"\\/\u{8}\u{C}\n\r\t")),
      (#""é\u00e9\ud83d\ude00!""#, .string("éé😀!")),
      (#""\ud83d""#, .string("\u{FFFD}")),
    ] as [(String, Value)])
  func scalarsAreRead(text: String, value: Value) throws {
    #expect(try JSON(parsing: text, file: "") == .scalar(value))
  }

  @Test func keysKeepTheirOrderAndPlaces() throws {
    let json = try JSON(parsing: "{\"z\": [\n1],\n  \"a\": {}, \"z\": 2}", file: "")
    let members = try #require(json.members)

    #expect(members.map { "\($0.key) \($0.line):\($0.column)" } == ["z 1:2", "a 3:3", "z 3:12"])
    #expect(json["z"] == .int(2))
  }

  @Test(arguments: [
    ("", "1:1", "the text ends where a value should follow"),
    ("1 2", "1:3", "expected the end of the text"),
    ("[1,]", "1:4", "expected a value"),
    ("[1\n 2]", "2:2", "expected ',' or ']'"),
    ("{a: 1}", "1:2", "expected a key in straight double quotes"),
    (#"{"a" 1}"#, "1:6", "expected ':'"),
    (#"{"a": 1"#, "1:8", "the text ends where ',' or '}' should follow"),
    ("\"a\nb\"", "1:3", "expected a closing quote"),
    ("\"a", "1:3", "the text ends where a closing quote should follow"),
    (#""\x""#, "1:2", #"expected an escape such as \n or \u00e9"#),
    (#""\u12""#, "1:2", #"expected an escape such as \n or \u00e9"#),
    (#""\"#, "1:2", #"expected an escape such as \n or \u00e9"#),
    ("+1", "1:1", "expected a value"),
    ("0x10", "1:1", "expected a value"),
    ("1e999", "1:1", "expected a value"),
    ("nan", "1:1", "expected a value"),
    ("True", "1:1", "expected a value"),
  ])
  func aMistakeIsPlaced(text: String, place: String, cause: String) throws {
    let finding = try #require(throws: Finding.self) { try JSON(parsing: text, file: "") }

    #expect(ModelText.line(for: finding) == "\(place): not valid JSON: \(cause) [syntax]")
  }

  @Test func nestingIsBounded() throws {
    let deepest = String(repeating: "[", count: 211) + String(repeating: "]", count: 211)
    #expect(try JSON(parsing: deepest, file: "").line == deepest)

    let finding = try #require(throws: Finding.self) { try JSON(parsing: "[\(deepest)]", file: "") }
    #expect(finding.message == "this is nested more than 100 levels deep")
  }

  @Test func whatIsWrittenIsReadBack() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<100 {
      let json = randomJSON(depth: 3, &random)

      #expect(try JSON(parsing: json.line, file: "") == json)
      #expect(try JSON(parsing: json.document, file: "") == json)
    }
  }

  private func randomJSON(depth: Int, _ random: inout SeededRandom) -> JSON {
    switch random.below(depth == 0 ? 3 : 6) {
    case 0:
      return .int(Int(truncatingIfNeeded: random.next()))
    case 1:
      return .scalar(.double(Double(random.below(1000)) / 7))
    case 2:
      let scalars = (0..<8).map { _ in Unicode.Scalar(UInt8(random.below(256))) }
      return .string(String(String.UnicodeScalarView(scalars)))
    case 3:
      return JSON([
        "z": randomJSON(depth: depth - 1, &random),
        "a\n": randomJSON(depth: depth - 1, &random),
      ])
    default:
      return .array((0..<random.below(4)).map { _ in randomJSON(depth: depth - 1, &random) })
    }
  }
}
