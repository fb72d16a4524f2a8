import FSMLanguage
import Testing

struct SpecFormatterTests {
  private static let examples = files(in: projectRoot + "/specs", ending: ".fsm")
  private static let others = ["Cases", "Records", "Releases"].flatMap {
    files(in: "\(fixtures)/\($0)", ending: ".fsm")
  }

  @Test(arguments: examples + others)
  func formattingKeepsCommentsAndMeaning(file: String) throws {
    let text = contents(file)
    let formatted = SpecFormatter.format(text)

    #expect(SpecFormatter.format(formatted) == formatted)
    #expect(try SpecProbe.rewritten(formatted) == SpecProbe.rewritten(text))
    #expect(comments(in: formatted) == comments(in: text))
  }

  @Test(arguments: examples)
  func theExamplesAreFormatted(file: String) {
    #expect(SpecFormatter.format(contents(file)) == contents(file))
  }

  @Test func formattingTidiesLayout() {
    let untidy =
      "\n\nmachine  M\n{\n\n\tstate a,b // two \n\n\n a→b on x if n>-1&&\n!ok do n=n-1\nvar n:0 ... 3=0 ;state “c”\n\n}"

    let formatted = """
      machine M {
        state a, b  // two

        a -> b on x if n > -1 &&
          !ok do n = n - 1
        var n: 0...3 = 0; state "c"
      }

      """
    #expect(SpecFormatter.format(untidy) == formatted)
  }

  @Test func continuedLinesAreIndentedOnce() {
    let text = """
      machine M // remark
      { // opens

      initial a
      state a,
      b
      event e(
      p: Int,
      q: Int
      )
      var v: Int?
      a -> b on *
      b -> a on x.*
      exclude e in *
      b -> b on y do v = 2 *
      // half way
      3
      }
      """

    let formatted = """
      machine M  // remark
      {  // opens
        initial a
        state a,
          b
        event e(
          p: Int,
          q: Int
        )
        var v: Int?
        a -> b on *
        b -> a on x.*
        exclude e in *
        b -> b on y do v = 2 *
          // half way
          3
      }

      """
    #expect(SpecFormatter.format(text) == formatted)
  }

  @Test func spacingTellsCallsFromKeywordsAndSignsFromSubtractions() {
    let text = #"""
      machine M {
      state a
      var n : Int=- 1
      a->a on x if (n)-1>-n&&in( a ) do n=n - 1 emit o( t:#"\d"# )
      a->a on y if -n>0 do n=n-1
      }
      """#

    let formatted = #"""
      machine M {
        state a
        var n: Int = -1
        a -> a on x if (n) - 1 > -n && in(a) do n = n - 1 emit o(t: #"\d"#)
        a -> a on y if -n > 0 do n = n - 1
      }

      """#
    #expect(SpecFormatter.format(text) == formatted)
  }

  private func comments(in text: String) -> [Substring] {
    text.matches(of: #///.*/#).map(\.output)
  }
}
