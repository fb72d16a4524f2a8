import FSMModel
import Testing

struct JSONWritingTests {
  @Test func aLineHasNoSpacesAndKeepsTheOrderOfKeys() {
    let json = JSON([
      "z": .array([.scalar(.null), .bool(true), .int(-1), .scalar(.double(2))]),
      "absent": nil,
      "a": JSON(values: ["y": .double(.infinity), "x": .double(.nan)]),
    ])

    #expect(json.line == #"{"z":[null,true,-1,2.0],"a":{"x":"nan","y":"inf"}}"#)
  }

  @Test func controlCharactersAreEscaped() {
    let json = JSON.string("\"\\\n\t\u{1F}\u{7F}é/")

    #expect(json.line == #""\"\\\n\u0009\u001f\u007fé/""#)
  }

  @Test func aDocumentBreaksOnlyWhatIsOverAHundredBytes() {
    let text = String(repeating: "x", count: 96)
    let json = JSON(["fits": .strings([text]), "breaks": .strings([text + "x"]), "n": .int(1)])

    #expect(
      json.document == """
        {
          "fits": ["\(text)"],
          "breaks": [
            "\(text)x"
          ],
          "n": 1
        }

        """)
  }
}
