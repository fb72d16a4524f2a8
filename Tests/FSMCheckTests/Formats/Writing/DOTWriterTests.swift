import FSMFormats
import Testing

struct DOTWriterTests {
  @Test func parentsAreClusters() throws {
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
    let expected = #"""
      digraph machine {
        // fsm: event set(to: Int)
        // fsm: var n: 0...3 = 0
        fsmcheck="Player"
        newrank=true
        node [shape=box style=rounded]
        off [label="off"]
        subgraph cluster_on {
          on [label="on\nentry / light\nexit / n = 0"]
          paused [label="paused"]
          _s4 [label="now playing"]
          last [label="last" class=history]
          last -> paused
          __start2 [shape=point label=""]
          __start2 -> paused
        }
        gone [label="gone" peripheries=2]
        __start0 [shape=point label=""]
        __start0 -> off
        off -> last [label="power"]
        paused -> _s4 [label="play [n &#60; 3] / n += 1, emit started&#40;count&#58; n&#41;"]
        paused -> paused [label="play [n &#60; 3] / n += 1, emit started&#40;count&#58; n&#41;"]
        paused -> paused [label="play [else] «stay»"]
        on -> paused [label="error.* «internal»"]
        on -> off [label="set [maybe it is late] / raise power"]
        off -> gone [label="auto [n == 3]"]
      }
      """#
    #expect(try exportedText(spec, as: .dot) == expected)
  }

  @Test func regionsAndChoicesAreMarked() throws {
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
      digraph machine {
        fsmcheck="Regions"
        newrank=true
        node [shape=box style=rounded]
        idle [label="idle"]
        subgraph cluster_both {
          both [label="both" class=parallel]
          subgraph cluster__s3 {
            _s3 [label="left"]
            a [label="a"]
            a2 [label="a2"]
            __start3 [shape=point label=""]
            __start3 -> a
          }
          subgraph cluster__s6 {
            _s6 [label="right"]
            b [label="b"]
            b2 [label="b2"]
            __start6 [shape=point label=""]
            __start6 -> b
          }
        }
        _s9 [label="which way" shape=diamond]
        __start0 [shape=point label=""]
        __start0 -> idle [label="/ hello"]
        idle -> a2 [label="split"]
        both -> _s9 [label="&#97;uto"]
        _s9 -> idle [label=""]
        idle -> idle [label="reset"]
        both -> idle [label="reset"]
      }
      """
    #expect(try exportedText(spec, as: .dot) == expected)
  }
}
