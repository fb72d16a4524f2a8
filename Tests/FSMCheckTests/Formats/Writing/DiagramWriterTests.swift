import FSMFormats
import Testing

struct DiagramWriterTests {
  @Test func mermaidKeepsInCommentsWhatItCannotDraw() throws {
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
      11:13: Mermaid has no history, so it draws one as a plain state; a comment keeps its meaning for fsmcheck [lossy-export]
      ---
      title: "Player"
      ---
      stateDiagram-v2
        %% fsm: event set(to: Int)
        %% fsm: var n: 0...3 = 0
        off
        state on {
          last
          %% fsmcheck: state last <<history>>
          last --> paused
          paused
          state "now playing" as _s4
          [*] --> paused
        }
        %% fsmcheck: on : entry / light
        %% fsmcheck: on : exit / n = 0
        gone
        [*] --> off
        gone --> [*]
        off --> last : power
        paused --> _s4 : play [n #60; 3] / n += 1, emit started#40;count#58; n#41;
        paused --> paused : play [n #60; 3] / n += 1, emit started#40;count#58; n#41;
        paused --> paused : play [else] «stay»
        on --> paused : error.* «internal»
        on --> off : set [maybe it is late] / raise power
        off --> gone : auto [n == 3]
      """
    #expect(try exportedText(spec, as: .mermaid) == expected)
  }

  @Test func mermaidDrawsRegionsAndChoices() throws {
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
      ---
      title: "Regions"
      ---
      stateDiagram-v2
        idle
        state both {
          state "left" as _s3 {
            a
            a2
            [*] --> a
          }
          --
          state "right" as _s6 {
            b
            b2
            [*] --> b
          }
        }
        state _s9 <<choice>>
        %% fsmcheck: state "which way" as _s9
        [*] --> idle : / hello
        idle --> a2 : split
        both --> _s9 : #97;uto
        _s9 --> idle
        idle --> idle : reset
        both --> idle : reset
      """
    #expect(try exportedText(spec, as: .mermaid) == expected)
  }

  @Test func plantUMLHasStereotypes() throws {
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
      @startuml Player
        ' fsm: event set(to: Int)
        ' fsm: var n: 0...3 = 0
        state off
        state on {
          state last <<history>>
          last --> paused
          state paused
          state "now playing" as _s4
          [*] --> paused
        }
        on : entry / light
        on : exit / n = 0
        state gone
        [*] --> off
        gone --> [*]
        off --> last : power
        paused --> _s4 : play [n <U+003C> 3] / n += 1, emit started<U+0028>count<U+003A> n<U+0029>
        paused --> paused : play [n <U+003C> 3] / n += 1, emit started<U+0028>count<U+003A> n<U+0029>
        paused --> paused : play [else] «stay»
        on --> paused : error.* «internal»
        on --> off : set [maybe it is late] / raise power
        off --> gone : auto [n == 3]
      @enduml
      """
    #expect(try exportedText(spec, as: .plantuml) == expected)
  }

  @Test func plantUMLDrawsRegionsAndChoices() throws {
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
      @startuml Regions
        state idle
        state both {
          state "left" as _s3 {
            state a
            state a2
            [*] --> a
          }
          --
          state "right" as _s6 {
            state b
            state b2
            [*] --> b
          }
        }
        state "which way" as _s9 <<choice>>
        [*] --> idle : / hello
        idle --> a2 : split
        both --> _s9 : <U+0061>uto
        _s9 --> idle
        idle --> idle : reset
        both --> idle : reset
      @enduml
      """
    #expect(try exportedText(spec, as: .plantuml) == expected)
  }
}
