import FSMFormats
import Testing

struct SCXMLWriterTests {
  @Test func ownAttributesKeepWhatSCXMLCannotSay() throws {
    let spec = """
      machine Player {
        var n: 0...3 = 0
        event set(to: Int)
        initial off
        state off
        state on {
          entry emit light
          exit do n = 0
          initial paused
          state paused, "now playing"
          history last
        }
        final gone
        off -> last on power
        paused -> "now playing" or paused on play if n < 3 do n += 1 emit started(count: n)
        paused -> self on play else
        on -> paused internal on error.*
        on -> off on set maybe "it is late" raise power
        off -> gone auto if n == 3
      }
      """
    let expected = """
      18:3: SCXML has no free choice: the first transition that is enabled wins [lossy-export]
      <?xml version="1.0" encoding="UTF-8"?>
      <scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:fsm="urn:fsmcheck" version="1.0" datamodel="ecmascript" fsm:events="exact" name="Player" initial="off">
        <!-- fsm: event set(to: Int) -->
        <!-- fsm: var n: 0...3 = 0 -->
        <!-- fsm: unhandled rejected -->
        <datamodel>
          <data id="n" expr="0"/>
        </datamodel>
        <state id="off">
          <transition event="power" target="last"/>
          <transition cond="n == 3" target="gone"/>
        </state>
        <state id="on" initial="paused">
          <onentry>
            <send event="light" target="#_parent"/>
          </onentry>
          <onexit>
            <assign location="n" expr="0"/>
          </onexit>
          <transition event="error.*" target="paused" type="internal"/>
          <transition event="set" cond="it is late" target="off">
            <raise event="power"/>
          </transition>
          <state id="paused">
            <transition event="play" cond="n &lt; 3" target="_s4">
              <assign location="n" expr="n + 1"/>
              <send event="started" target="#_parent" fsm:action="emit started(count: n)">
                <param name="count" expr="n"/>
              </send>
            </transition>
            <transition event="play" cond="n &lt; 3" target="paused">
              <assign location="n" expr="n + 1"/>
              <send event="started" target="#_parent" fsm:action="emit started(count: n)">
                <param name="count" expr="n"/>
              </send>
            </transition>
            <transition event="play"/>
          </state>
          <state id="_s4" fsm:name="now_x0020_playing"/>
          <history id="last" type="shallow">
            <transition target="paused"/>
          </history>
        </state>
        <final id="gone"/>
      </scxml>
      """
    #expect(try exportedText(spec, as: .scxml) == expected)
  }

  @Test func regionsAndChoicesAreWritten() throws {
    let spec = """
      machine Regions {
        initial idle
        state idle
        entry emit hello
        parallel both {
          state left { initial a; state a, a2 }
          state right { initial b; state b, b2 }
        }
        choice "which way"
        idle -> a2, b2 on split
        both -> "which way" on "auto"
        "which way" -> idle auto
        ** -> idle on reset
      }
      """
    let expected = """
      10:3: an arrow has only one target, so the other regions start at their initial states [lossy-export]
      13:3: a transition of the whole machine is written from each outermost state [lossy-export]
      1:9: SCXML has no actions for the start of the whole machine, so they are left out [lossy-export]
      <?xml version="1.0" encoding="UTF-8"?>
      <scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:fsm="urn:fsmcheck" version="1.0" datamodel="ecmascript" fsm:events="exact" name="Regions" initial="idle">
        <!-- fsm: unhandled rejected -->
        <state id="idle">
          <transition event="split" target="a2 b2"/>
          <transition event="reset" target="idle"/>
        </state>
        <parallel id="both">
          <transition event="auto" target="_s9"/>
          <transition event="reset" target="idle"/>
          <state id="_s3" fsm:name="left" initial="a">
            <state id="a"/>
            <state id="a2"/>
          </state>
          <state id="_s6" fsm:name="right" initial="b">
            <state id="b"/>
            <state id="b2"/>
          </state>
        </parallel>
        <state id="_s9" fsm:name="which_x0020_way" fsm:kind="choice">
          <transition target="idle"/>
        </state>
      </scxml>
      """
    #expect(try exportedText(spec, as: .scxml) == expected)
  }

  @Test func expressionsBecomeECMAScript() throws {
    let spec = """
      machine Script {
        var n: Int = 0
        var s: String? = nil
        event go(t: String, n: Int)
        state a
        a -> a on go if !t.isEmpty && t.count / 2 > -n do n = self.n + n
        a -> a on go if t.hasPrefix("a") || t.hasSuffix("b") || t.contains("c") && in(a)
        a -> a on go if t.matches("a+") raise go(t: "--", n: 1)
        a -> self on go.on
      }
      """
    let expected = """
      6:33: ECMAScript divides whole numbers into fractions [lossy-export]
      8:19: ECMAScript has no '.matches', so other tools cannot run this guard [lossy-export]
      9:16: other SCXML tools match events by prefix, so they will take 'go.on' for the event that its name starts with [lossy-export]
      <?xml version="1.0" encoding="UTF-8"?>
      <scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:fsm="urn:fsmcheck" version="1.0" datamodel="ecmascript" fsm:events="exact" name="Script" initial="a">
        <!-- fsm: event go(t: String, n: Int) -->
        <!-- fsm: var n: Int = 0 -->
        <!-- fsm: var s: String? = nil -->
        <!-- fsm: unhandled rejected -->
        <datamodel>
          <data id="n" expr="0"/>
          <data id="s" expr="null"/>
        </datamodel>
        <state id="a">
          <transition event="go" cond="!(_event.data.t.length == 0) &amp;&amp; ((_event.data.t.length / 2) &gt; -(_event.data.n))" target="a">
            <assign location="n" expr="n + _event.data.n" fsm:action="n += n"/>
          </transition>
          <transition event="go" cond="((_event.data.t.startsWith(&quot;a&quot;)) || (_event.data.t.endsWith(&quot;b&quot;))) || ((_event.data.t.includes(&quot;c&quot;)) &amp;&amp; In('a'))" target="a"/>
          <transition event="go" cond="t.matches(&quot;a+&quot;)" target="a">
            <send event="go" target="#_internal" fsm:action="raise go(t: &quot;--&quot;, n: 1)">
              <param name="t" expr="&quot;--&quot;"/>
              <param name="n" expr="1"/>
            </send>
          </transition>
          <transition event="go.on"/>
        </state>
      </scxml>
      """
    #expect(try exportedText(spec, as: .scxml) == expected)
  }
}
