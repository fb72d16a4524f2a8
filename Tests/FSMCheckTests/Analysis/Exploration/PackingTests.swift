import FSMAnalysis
import FSMModel
import Testing

struct PackingTests {
  /// The types give a key that indexes pages, one that is hashed, and one of several words.
  @Test(arguments: ["0...40", "0...4_000_000", "Int"])
  func everyWayOfStoringKeysCountsTheSame(type: String) throws {
    let subject = try machine(
      """
      machine M {
        state s
        var a: \(type) = 0
        var b: \(type) = 0
        s -> self on x if a < 40 do a += 1
        s -> self on y if b < 40 do b += 1
      }
      """)

    #expect(subject.graph.count == 41 * 41)
  }

  @Test func shortKeysThatAreScatteredAreStillAllFound() throws {
    let subject = try machine(
      """
      machine M {
        state s
        var n: 0...6_000_000 = 0
        s -> self on up if n < 6_000_000 do n += 300
        s -> self on down if n > 0 do n -= 300
      }
      """)

    #expect(subject.graph.count == 20_001)
  }

  @Test(arguments: [
    ("Bool", "false", "true"),
    ("Bool?", "nil", "false"),
    ("-9...9", "-9", "9"),
    ("0...999?", "999", "nil"),
    ("Int", "-9223372036854775807", "9223372036854775807"),
    ("Double", "0.5", "-2.25"),
    ("String", #""a""#, #""b""#),
    (#"["x", "y", "z"]"#, #""z""#, #""x""#),
  ])
  func aValueComesBackAsItWasStored(type: String, first: String, second: String) throws {
    let graph = try machine(
      "machine M { state s; var v: \(type) = \(first); s -> self on x do v = \(second) }"
    ).graph

    #expect((0..<graph.count).map { graph[$0].values[0].description } == [first, second])
  }
}
