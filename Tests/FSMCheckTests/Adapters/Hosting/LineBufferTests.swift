import FSMCheck
import Foundation
import Testing

struct LineBufferTests {
  @Test(arguments: 0..<20)
  func linesAreTheSameHoweverTheInputIsCut(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let alphabet = Array("ab\n".utf8)
    let text = (0..<60).map { _ in alphabet[random.below(alphabet.count)] }
    var expected = text.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    if expected.last == [] { expected.removeLast() }

    let pipe = Pipe()
    var buffer = LineBuffer()
    var lines: [[UInt8]] = []
    var unsent = text[...]
    while !unsent.isEmpty {
      let chunk = Array(unsent.prefix(1 + random.below(8)))
      unsent = unsent.dropFirst(chunk.count)
      try #require(writeAll(chunk, to: pipe.fileHandleForWriting.fileDescriptor))
      let isOpen = buffer.fill(from: pipe.fileHandleForReading.fileDescriptor)
      try #require(isOpen)
      if let line = buffer.nextLine() { lines.append(line) }
    }
    while let line = buffer.nextLine(atEnd: true) { lines.append(line) }

    #expect(lines == expected.map(Array.init))
    #expect(buffer.pendingCount == 0)
  }

  @Test func anUnfinishedLineIsPendingWhenTheInputEnds() throws {
    let workspace = try Workspace(["input": "one\ntw"])
    let input = try #require(FileHandle(forReadingAtPath: workspace.path + "/input"))
    var buffer = LineBuffer()

    let fills = [buffer.fill(from: input.fileDescriptor), buffer.fill(from: input.fileDescriptor)]
    let lines = [buffer.nextLine(), buffer.nextLine()]

    #expect(fills == [true, false])
    #expect(lines == [Array("one".utf8), nil])
    #expect(buffer.pending == Array("tw".utf8))
  }

  @Test func aDescriptorThatIsNotOpenEndsReadingAndWriting() {
    var buffer = LineBuffer()
    let isOpen = buffer.fill(from: -1)

    #expect(!isOpen)
    #expect(!writeAll([0], to: -1))
  }
}
