import FSMModel
import FSMRunner
import Testing

struct SCXMLReaderTests {
  @Test func statesOfEveryKindAreRead() throws {
    let text = """
      <s:scxml xmlns:s="http://www.w3.org/2005/07/scxml" initialstate="p">
        <editor:layout/>
        <s:parallel id="p">
          <s:state id="a">
            <s:initial><s:transition target="a2"><s:raise event="go"/></s:transition></s:initial>
            <s:history id="h"><s:transition target="a2"/></s:history>
            <s:state id="a2"><s:transition event="go go. error.*" target="a3"/></s:state>
            <s:final id="a3"><s:donedata/></s:final>
          </s:state>
          <s:state><s:invoke/></s:state>
          <s:transition event="done.state.a" target="h" type="internal"/>
          <s:transition event="*"/>
        </s:parallel>
      </s:scxml>
      """
    let expected = """
      8:24: <donedata> is left out [lossy-import]
      10:14: <invoke> is not run; the events that it would send back are sent by the tests [lossy-import]
      machine m {
        initial p
        parallel p {
          state a {
            initial start
            history h -> a2
            state a2
            final a3
            choice start
          }
          state state6
        }

        ordered
        unhandled ignored

        p -> h internal on done.state.a
        p -> self on *
        start -> a2 auto raise go
        a2 -> a3 on go.*, error.*
      }
      """
    #expect(try importedText(text, as: "m.scxml") == expected)
  }

  @Test func executableContentBecomesActionsOrWarnings() throws {
    let text = """
      <scxml>
        <datamodel>
          <data id="n">1</data><data id="far" src="far.json"/><data id="blank"/>
        </datamodel>
        <state id="a">
          <onentry>
            <send event="in" target="#_internal"/>
            <send event="out" target="#_parent" namelist="n"/>
            <send event="soon"/>
            <send event="late" delay="1s"/>
            <assign name="n">2</assign>
          </onentry>
          <onexit>
            <log/><cancel/><if cond="c"><log/></if><foreach/><script src="far.js"/>
          </onexit>
        </state>
      </scxml>
      """
    let expected = """
      3:26: the set-up 'far = the content of far.json' cannot be translated, and is left out [lossy-import]
      3:57: the set-up 'blank = null' cannot be translated, and is left out [lossy-import]
      5:3: the action 'script far.js' cannot be carried out, so it becomes the output 'script far.js' [lossy-import]
      8:7: the data sent with 'out' is left out [lossy-import]
      9:7: the <send> of 'soon' is taken as a <raise> [lossy-import]
      10:7: the <send> of 'late' has a delay, so the tests send that event instead [lossy-import]
      14:7: <log> is left out [lossy-import]
      14:13: <cancel> is left out [lossy-import]
      14:22: an <if> that only logs is left out [lossy-import]
      14:46: an <foreach> that only logs is left out [lossy-import]
      machine m {
        initial a
        state a {
          entry do n = 2
          entry raise in, soon
          entry emit out
          exit emit "script far.js"
        }

        ordered
        unhandled ignored
        var n: Int = 1
      }
      """
    #expect(try importedText(text, as: "m.scxml") == expected)
  }

  @Test(arguments: [
    (
      "<html/>",
      "1:1: this XML is not a state machine: its root is 'html', not 'scxml' [unsupported]"
    ),
    ("<scxml/>", "1:1: this machine has no states [syntax]"),
    (
      "<scxml><state id='a'><state id='a'/></state></scxml>",
      "1:22: there is already a state with the id 'a' [syntax]"
    ),
    (
      "<scxml><state id='a'><transition target='b'/></state></scxml>",
      "1:22: there is no state 'b'; the choices are 'a' [unknown-name]"
    ),
    (
      "<scxml><state id='a'><state src='x'/></state></scxml>",
      "1:22: this state's content is in 'x', which is never fetched [unsupported]"
    ),
    (
      "<scxml><state id='a'><wait/></state></scxml>",
      "1:22: SCXML has no '<wait>' here [unsupported]"
    ),
    (
      "<scxml><state id='a'><state id='b'/><history><transition><raise event='e'/></transition></history></state></scxml>",
      "1:46: a history's default transition cannot have actions [unsupported]"
    ),
    (
      "<scxml><state id='a'><onentry><if><raise event='e'/></if></onentry></state></scxml>",
      "1:31: this '<if>' has no 'cond' [syntax]"
    ),
    (
      "<scxml><state id='a'><onexit><raise/></onexit></state></scxml>",
      "1:30: this '<raise>' cannot be translated, and leaving it out would change what the machine does [unsupported]"
    ),
  ])
  func eachFaultIsNamedAtItsElement(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.scxml") == expected)
  }

  @Test func theFixturePlaysAsWritten() throws {
    let player = try formatFixture("player.scxml").machine
    #expect(
      player.trace("power play error.disk power.on pause play pause play")[2...4] == [
        "-> playing (plays: 1) emit light", "-> off", "-> playing",
      ])
    #expect(player.trace("power play pause play pause play").last == "not taken")
  }
}
