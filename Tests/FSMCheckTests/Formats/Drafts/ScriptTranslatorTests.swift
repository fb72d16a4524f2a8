import Testing

struct ScriptTranslatorTests {
  @Test func javaScriptIsRespelt() throws {
    let text = """
      <scxml fsm:events="exact">
        <!-- fsm: event go(size: Int) -->
        <script>var n = 0; const on = True; let s = 'a"b'</script>
        <state id="a">
          <transition event="go" cond="context.n === _event.data.size or s.length !== 2">
            <script>{ ++this.n; n-- }</script>
          </transition>
          <transition event="x" cond="s.includes('===') and s.startsWith('a') and s.endsWith('b')"/>
          <transition event="y" cond="In('a')"><script>on := False</script></transition>
        </state>
      </scxml>
      """
    let expected = #"""
      machine m {
        initial a
        state a

        ordered
        unhandled ignored
        event go(size: Int)
        var n: Int = 0
        var on: Bool = true
        var s: String = "a\"b"

        a -> self on go if n == size || s.count != 2 do n += 1, n -= 1
        a -> self on x if s.contains("===") && s.hasPrefix("a") && s.hasSuffix("b")
        a -> self on y if in(a) do on = false
      }
      """#
    #expect(try importedText(text, as: "m.scxml") == expected)
  }

  @Test func aVariableIsKeptOnlyIfEveryChangeIsUnderstood() throws {
    let text = """
      <scxml>
        <script>kept = 1; spoilt = 0; follower = 0; list = []; ratio = 1; name = null</script>
        <state id="a">
          <transition event="x" cond="spoilt > 0">
            <script>spoilt = pick(2); follower = spoilt; ratio = 0.5; name = 'n'; ring()</script>
          </transition>
          <transition event="y" cond="kept / 2 > 0"/>
        </state>
      </scxml>
      """
    let expected = """
      2:3: the set-up 'spoilt = 0' cannot be translated, and is left out [lossy-import]
      2:3: the set-up 'follower = 0' cannot be translated, and is left out [lossy-import]
      2:3: the set-up 'list = []' cannot be translated, and is left out [lossy-import]
      4:5: the guard 'spoilt > 0' cannot be evaluated, so the implementation may go either way [lossy-import]
      4:5: the action 'spoilt = pick(2)' cannot be carried out, so it becomes the output 'spoilt = pick(2)' [lossy-import]
      4:5: the action 'follower = spoilt' cannot be carried out, so it becomes the output 'follower = spoilt' [lossy-import]
      4:5: the action 'ring()' cannot be carried out, so it becomes the output 'ring' [lossy-import]
      7:5: the guard 'kept / 2 > 0' cannot be evaluated, so the implementation may go either way [lossy-import]
      machine m {
        initial a
        state a

        ordered
        unhandled ignored
        var kept: Int = 1
        var ratio: Double = 1.0
        var name: String? = nil

        a -> self on x.* maybe "spoilt > 0" do ratio = 0.5, name = "n" emit "spoilt = pick(2)", "follower = spoilt", ring
        a -> self on y.* maybe "kept / 2 > 0"
      }
      """
    #expect(try importedText(text, as: "m.scxml") == expected)
  }

  @Test func aNameThatIsOnlyResetIsNotAVariable() throws {
    let text = """
      stateDiagram
      [*] --> a
      a --> b : x [timer > 3] / timer = 0, flag = true
      b --> a : y [flag] / beep, flag = false
      """
    let expected = """
      3:1: the guard 'timer > 3' cannot be evaluated, so the implementation may go either way [lossy-import]
      3:1: the action 'timer = 0' cannot be carried out, so it becomes the output 'timer = 0' [lossy-import]
      machine m {
        initial a
        state a, b

        var flag: Bool = false

        a -> b on x maybe "timer > 3" do flag = true emit "timer = 0"
        b -> a on y if flag do flag = false emit beep
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }
}
