import FSMModel
import FSMRunner
import Foundation
import Testing

struct SourceTextTests {
  @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian], ["", "\u{FEFF}"])
  func textHasPlainNewlinesAndComposedAccents(encoding: String.Encoding, mark: String) throws {
    let data = try #require((mark + "a\r\nb\rc\n\re\u{301}😀").data(using: encoding))
    let text = try SourceText.decode(Array(data), file: "f")

    #expect(Array(text.unicodeScalars) == Array("a\nb\nc\n\n\u{E9}😀".unicodeScalars))
  }

  @Test(arguments: [
    (
      [0x61, 0x0D, 0x0A, 0x62, 0x0D, 0xE9, 0x0A] as [UInt8],
      "f:3:1: this line is not valid UTF-8; save the file as UTF-8 [syntax]"
    ),
    (
      [0xEF, 0xBB, 0xBF, 0x0A, 0xE2, 0x82],
      "f:2:1: this line is not valid UTF-8; save the file as UTF-8 [syntax]"
    ),
    ([0x61, 0x0A, 0x00], "f:2:1: this is not a text file: it has a NUL byte [syntax]"),
    ([0x89, 0x50, 0x0A, 0x00], "f:2:1: this is not a text file: it has a NUL byte [syntax]"),
    ([0x00, 0x00, 0x00], "f:1:1: this is not a text file: it has a NUL byte [syntax]"),
    (
      [0xFF, 0xFE, 0x61, 0x00, 0x62],
      "f:1:1: this file starts like UTF-16 but is not; save it as UTF-8 [syntax]"
    ),
    (
      [0x00, 0x61, 0xD8, 0x00],
      "f:1:1: this file starts like UTF-16 but is not; save it as UTF-8 [syntax]"
    ),
  ])
  func whatIsNotTextIsRefused(bytes: [UInt8], error: String) throws {
    #expect(try refusal { try SourceText.decode(bytes, file: "f") } == error)
  }

  @Test func onlyJSONAndXMLMayHaveVeryLongLines() throws {
    let bytes = Array("\n{".utf8) + Array(repeating: UInt8(ascii: "x"), count: Limits.lineBytes)

    let error = "f.FSM:2:1: this line is longer than 1 MB [too-large]"
    #expect(try refusal { try SourceText.decode(bytes, file: "f.FSM") } == error)
    #expect(try SourceText.decode(bytes, file: "f.json").utf8.count == bytes.count)
  }

  @Test func bracketsAreCountedLineByLine() throws {
    let deepest = String(repeating: "(", count: 1000)
    let bytes = Array("\(deepest))[\n\(deepest)\n)\(deepest){".utf8)

    let error = "f:3:1: this is nested more than 100 levels deep [too-large]"
    #expect(try refusal { try SourceText.decode(bytes, file: "f") } == error)
  }

  @Test func onlyAPlainFileOfBoundedSizeIsRead() throws {
    let workspace = try Workspace(["huge": ""])
    try #require(truncate(workspace.path + "/huge", off_t(Limits.fileBytes + 1)) == 0)
    try #require(mkfifo(workspace.path + "/pipe", 0o600) == 0)

    let errors = try ["huge", "pipe", "gone"].map { name in
      try refusal { try SourceText.read(workspace.path + "/" + name) }
        .replacing(workspace.path + "/", with: "")
    }
    #expect(
      errors == [
        "huge:1:1: this file is larger than 64 MB [too-large]",
        "cannot read 'pipe': it is not a plain file [usage]",
        "cannot read 'gone': No such file or directory [usage]",
      ])
  }

  @Test(arguments: SpecProbe.importedFiles + [fixtures + "/Cases/markup-in-names.fsm"])
  func filesAsPeopleSaveThemReadAlike(file: String) throws {
    let clean = contents(file).replacing("Playing", with: "Café")
    let texts = [
      clean.replacing("\n", with: "\r\n"),
      clean.replacing("\n", with: "\r"),
      "\u{FEFF}" + clean,
      clean.replacing("  ", with: "\t"),
      clean.replacing("  ", with: "\u{A0} "),
      String(clean.dropLast()),
      clean.decomposedStringWithCanonicalMapping,
      clean.replacing(#/ (-->|->) (?!%)/#, with: " → "),
      clean.replacing(" {\n", with: "\n{\n"),
    ]
    var variants = texts.map { Data($0.utf8) }
    for encoding in [String.Encoding.utf16LittleEndian, .utf16BigEndian] {
      variants.append(try #require(clean.data(using: encoding)))
      variants.append(try #require(("\u{FEFF}" + clean).data(using: encoding)))
    }

    let workspace = try Workspace()
    let name = "a file." + URL(fileURLWithPath: file).pathExtension.uppercased()
    // As bytes, because strings are equal however their accents are composed.
    func meaning(of data: Data) throws -> [[UInt8]] {
      try workspace.write(name, data)
      let machine = try load(path: workspace.path + "/" + name).machine
      return description(of: machine).map { Array($0.utf8) }
    }

    let expected = try meaning(of: Data(clean.utf8))
    for (index, variant) in variants.enumerated() {
      #expect(try meaning(of: variant) == expected, "variant \(index)")
    }
  }

  private func refusal(_ read: () throws -> String) throws -> String {
    SpecProbe.line(for: try #require(throws: Finding.self) { try read() })
  }
}
