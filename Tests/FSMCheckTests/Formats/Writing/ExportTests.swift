import FSMFormats
import Testing

struct ExportTests {
  @Test func aWildcardIsWrittenFromEachStateAfterItsRivals() throws {
    let spec = """
      machine Wild {
        var n: 0...1 = 0
        initial a
        state a, b
        * -> a on x
        * -> b on y if n == 0
        a -> b on x if n == 1
        a -> a on y if n == 1 maybe "late"
        b -> b on y if n == 1 maybe "early"
      }
      """
    let expected = """
      6:3: '*' gives way to a state's own transitions, which only .fsm can say [lossy-export]
      8:3: a guard that is partly an expression is written as free text [lossy-export]
      ---
      title: "Wild"
      ---
      stateDiagram-v2
        %% fsm: var n: 0...1 = 0
        a
        b
        [*] --> a
        a --> b : x [n == 1]
        a --> a : y [maybe n #61;#61; 1 #38;#38; late]
        b --> b : y [maybe n #61;#61; 1 #38;#38; early]
        a --> a : x [else]
        b --> a : x
        a --> b : y [n == 0]
        b --> b : y [n == 0]
      """
    #expect(try exportedText(spec, as: .mermaid) == expected)
  }

  @Test func declarationsGoInComments() throws {
    let spec = """
      machine Declared {
        unhandled unspecified
        ordered
        event unused
        initial a
        state a, b
        a -> b on x raise y
        b -> a on y
        ignore x in b
        require "there" can reach b
      }
      """
    let expected = """
      ---
      title: "Declared"
      ---
      stateDiagram-v2
        %% fsm: ordered
        %% fsm: unhandled unspecified
        %% fsm: event unused
        %% fsm: ignore x in b
        %% fsm: require "there" can reach b
        a
        b
        [*] --> a
        a --> b : x / raise y
        b --> a : y
      """
    #expect(try exportedText(spec, as: .mermaid) == expected)
  }
}
