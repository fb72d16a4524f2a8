import FSMModel
import Testing

struct JSONValueTests {
  @Test func nullCountsAsAbsent() throws {
    let json = try JSON(parsing: #"{"a": null}"#, file: "")

    #expect(json["a"] == nil)
    #expect(json.member("a")?.value == .scalar(.null))
  }

  @Test func anArrayIsAListAndAnObjectItsText() throws {
    let json = try JSON(parsing: #"{"a": 1, "b": [1, {"c": 2}], "a": 3}"#, file: "")

    #expect(json.values == ["a": .int(3), "b": .list([.int(1), .string(#"{"c":2}"#)])])
  }

  @Test(arguments: [#"{"event":"go"}"#, #"{"event":"go","args":{"n":1}}"#])
  func anEventIsWrittenAsItIsRead(text: String) throws {
    let event = Signal(event: try JSON(parsing: text, file: ""))

    #expect(event?.eventJSON.line == text)
  }

  @Test(arguments: ["{}", #"{"event":1}"#, #"{"event":"go","args":[]}"#])
  func anEventNeedsANameAndNamedArguments(text: String) throws {
    #expect(Signal(event: try JSON(parsing: text, file: "")) == nil)
  }
}
