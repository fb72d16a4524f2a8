import FSMModel
import Foundation
import Testing

/// Each file in `Fixtures/Imports` is a small form of something that is common in public models.
struct OrdinaryFileTests {
  private static let folder = fixtures + "/Imports"

  private func readings(ofFilesEnding suffixes: String...) throws -> String {
    let paths = suffixes.flatMap { files(in: Self.folder, ending: $0) }
    let texts = try paths.map { path in
      try importedText(contents(path), as: URL(fileURLWithPath: path).lastPathComponent)
    }
    return texts.flatMap { $0.split(separator: "\n") }.joined(separator: "\n")
  }

  @Test func plantUML() throws {
    expect(
      try readings(ofFilesEnding: ".puml"),
      is: """
        machine "begin-end-state" {
          initial Oven
          state Oven {
            initial Cold
            state Cold, Hot
          }
          Cold -> Hot on heat
        }
        machine "declared-after-mention" {
          initial Shop
          state Shop {
            initial Till
            state Till
          }
          state Depot {
            state Shelf
          }
          Till -> Shelf on restock
          Depot -> Shop on deliver
        }
        machine "deferred-event" {
          initial Loading
          state Loading, Ready, Playing
          Loading -> Ready on loaded
          Ready -> Playing on play
          defer play in Loading
        }
        machine "description-slash" {
          initial Idle
          state Idle {
            entry emit dim
          }
          state Busy
          Idle -> self on poke emit blink
          Idle -> Busy on poke2
        }
        machine "link-tooltip" {
          initial Lamp
          state Lamp {
            initial Dark
            state Dark
          }
        }
        machine "sync-bar" {
          initial S
          parallel S {
            state "S region 1" {
              initial Wash
              state Wash
            }
            state "S region 2" {
              initial Dry
              state Dry
            }
          }
        }
        machine "uppercase-as" {
          initial Shut
          state Shut, Open
          Shut -> Open on push
          Open -> Shut on pull
        }
        """)
  }

  @Test func mermaid() throws {
    expect(
      try readings(ofFilesEnding: ".mmd"),
      is: """
        machine "keyword-ids" {
          initial Title
          state Title {
            entry emit show
          }
          state Hide {
            entry emit blank
          }
          state Other {
            entry emit other
          }
          state Note {
            exit emit save
          }
          Title -> Hide on a
          Hide -> Other on b
          Other -> Note on c
          Note -> Title on d
        }
        3:3: the text 'within 2 s' after a guard is not understood, and is left out [lossy-import]
        3:3: the guard 'unlocked' cannot be evaluated, so the implementation may go either way [lossy-import]
        4:3: the guard 'clear' cannot be evaluated, so the implementation may go either way [lossy-import]
        machine "text-after-guard" {
          initial Shut
          state Shut, Open
          Shut -> Open on push maybe "unlocked"
          Open -> Shut on pull maybe "clear"
        }
        """)
  }

  @Test func scxml() throws {
    expect(
      try readings(ofFilesEnding: ".scxml"),
      is: """
        2:49: the event of this <send> cannot be worked out, so it becomes the output '"out." + _event.name' [lossy-import]
        machine eventexpr {
          initial a
          state a, b
          ordered
          unhandled ignored
          a -> b on go.* emit "\\"out.\\" + _event.name"
        }
        machine "exit-of-final" {
          initial a
          state a
          final f {
            entry emit bye
          }
          ordered
          unhandled ignored
          a -> f on e.*
        }
        2:1: the guard 'cold()' cannot be evaluated, so the implementation may go either way [lossy-import]
        3:12: '<x:set>' is not SCXML's own, so it becomes the output 'set' [lossy-import]
        4:29: '<x:heat>' is not SCXML's own, so it becomes the output 'heat' [lossy-import]
        5:3: the guard 'ready' cannot be evaluated, so the implementation may go either way [lossy-import]
        5:3: the action 'ready = false' cannot be carried out, so it becomes the output 'ready = false' [lossy-import]
        machine "foreign-action" {
          initial a
          state a {
            entry emit set
            exit when maybe "cold()" { emit heat }
          }
          state b
          ordered
          unhandled ignored
          a -> b on go.* maybe "ready" emit "ready = false"
        }
        machine if {
          initial a
          state a, b
          ordered
          unhandled ignored
          var n: Int = 0
          a -> b on go.* when n == 0 { do n = 1 } else { raise again }
          b -> a on again.*
        }
        """)
  }

  @Test func dot() throws {
    expect(
      try readings(ofFilesEnding: ".dot"),
      is: """
        machine "note-node" {
          initial shut
          state shut, open
          shut -> open on push
        }
        3:1: 'radio' has no initial state, so it starts in 'mute', the first that no arrow leads to [lossy-import]
        4:1: 'wiper' has no initial state, so it starts in 'parked', the first that no arrow leads to [lossy-import]
        machine "parallel-cluster" {
          parallel car {
            state radio {
              initial mute
              state mute, loud
            }
            state wiper {
              initial parked
              state parked, moving
            }
          }
          mute -> loud on knob
          parked -> moving on stalk
        }
        machine "record-actions" {
          initial shut
          state shut {
            entry emit lock
            exit emit unlock
          }
          state open
          shut -> open on push
        }
        1:1: 'start-name-event' has no initial state, so it starts in 'init', the first that no arrow leads to [lossy-import]
        machine "start-name-event" {
          initial init
          state init, Ready, busy
          init -> Ready on powerOn
          Ready -> busy on work
          busy -> Ready on rest
        }
        """)
  }

  @Test func xstateAndGraphWalker() throws {
    expect(
      try readings(ofFilesEnding: ".json", ".ts"),
      is: """
        1:2: this JSON is not XState: it has no "on" anywhere, and XState has no 'name' or 'transitions' or 'final' [unsupported]
        machine door {
          initial v_Shut
          state v_Shut, v_Open
          unhandled unspecified
          v_Shut -> v_Open on e_Push
        }
        machine jar {
          initial v_Jar
          state v_Jar
          unhandled unspecified
          var coins: Int = 0
          v_Jar -> v_Jar on e_Add do coins += 1
          v_Jar -> v_Jar on e_Shake if coins > 0
        }
        machine "gw-own-variables" {
          initial v_A
          state v_A
          unhandled unspecified
          var A_n: Int = 0
          var B_n: Int = 5
          v_A -> v_A on e_incA if A_n < 1 do A_n += 1
          v_A -> v_A on e_incB if B_n < 6 do B_n += 1
        }
        2:19: the guard 'isPaid' cannot be evaluated, so the implementation may go either way [lossy-import]
        machine gate {
          initial shut
          state shut, open
          ordered
          unhandled ignored
          shut -> open on push maybe "isPaid"
          shut -> self on push
          open -> shut on pass
        }
        1:45: the action 'add' is only a name, so it becomes an output [lossy-import]
        machine tally {
          state tally
          ordered
          unhandled ignored
          ** -> self on bump emit add
        }
        machine m {
          initial p
          parallel p {
            state X {
              initial x0
              state x0
            }
            state Y {
              initial y0
              state y0
            }
          }
          state out
          ordered
          semantics xstate5
          unhandled ignored
          p -> out on CANCEL
          x0 -> self on CANCEL
        }
        machine door {
          initial shut
          state shut, open
          ordered
          unhandled ignored
          shut -> open on push
        }
        """)
  }

  // MARK: What the readings do

  @Test func aRegionThatForbidsAnEventHidesItsParentsTransition() throws {
    let machine = try load(path: Self.folder + "/xstate-region-hides-parent.json").machine
    let steps = machine.play([Signal("CANCEL")])
    #expect(steps[1].configuration == steps[0].configuration)
  }

  @Test(arguments: ["event push(isPaid: Bool)", "var isPaid: Bool = true"])
  func aNamedGuardIsTheValueThatTheSpecDeclares(declaration: String) throws {
    let specs = try load(
      #"machine Gate from "\#(Self.folder)/xstate-named-guards.json" { \#(declaration) }"#)
    #expect(specs.findings.isEmpty)
    #expect(try specs.machine.transitions[0].condition.description == "if isPaid")
  }

  @Test func aCounterThatOnlyGrowsHasAVerdictAndIsStillCountedExactly() async throws {
    let file = Self.folder + "/gw-counter.json"
    let specs = try load(
      """
      machine Jar from "\(file)"
      scenario "three" { e_Add; e_Add; e_Add; expect coins == 3 }
      """)
    #expect(try specs.machine.graph.count == 2)
    #expect(try await specs.check(against: [.machine(specs.machine)]).codes == [])

    let bounded = try load(#"machine Jar from "\#(file)" { require always coins < 5 }"#)
    let result = await bounded.check()
    #expect(result.codes == ["requirement"])
    #expect(result.findings.first?.path?.count == 5)
  }

  @Test(arguments: [
    ("coins > 0", "coins % 7 == 3"), ("coins++;", "coins += coins + 1;"), ("coins++;", "coins--;"),
  ])
  func aCounterThatDoesMoreIsNotCapped(old: String, new: String) async throws {
    let text = contents(Self.folder + "/gw-counter.json").replacing(old, with: new)
    let result = try await load(text, as: "jar.json").check { $0.maxConfigurations = 40 }
    #expect(result.codes == ["limit"])
  }

  // MARK: Others of the same kinds

  @Test func moreOfPlantUML() throws {
    let text = """
      @startuml
      state "A b" As A [[http://example.org{tip} label]] #red begin
        [*] --> B
        B : on entry / up
        B : Exit Action: down
        B : note / only words
        B : stop, go/defer
        B : I/O is slow
      endstate
      note "why" as N
      A --> ==F== : split see N
      ==F== --> C
      ==F== --> D
      C --> ==J== : c [[http://example.org]]
      D --> ==J== : d
      ==J== --> E
      ==J== --> G
      @enduml
      """
    expect(
      try importedText(text, as: "m.puml"),
      is: """
        1:1: 'm' has no initial state, so it starts in 'A', the first that no arrow leads to [lossy-import]
        machine m {
          initial A
          state A {
            initial B
            state B {
              entry emit up
              exit emit down
            }
          }
          parallel F {
            state "F region 1" {
              initial C
              state C
              final "C done"
            }
            state "F region 2" {
              initial D
              state D
              final "D done"
            }
          }
          choice J
          parallel J2 {
            state "J2 region 1" {
              initial E
              state E
            }
            state "J2 region 2" {
              initial G
              state G
            }
          }

          event stop
          event go

          A -> F on "split see N"
          C -> "C done" on c
          D -> "D done" on d
          J -> J2 auto
          F -> J on done.state.F
          defer stop in B
          defer go in B
        }
        """)
  }

  @Test func moreOfMermaid() throws {
    let text = """
      stateDiagram-v2
        direction LR; [*] --> Class
        Class:::warm --> Style : items[0] changed; Style --> Note : [ok] go / beep
        Note
        Direction : exit / bye
        Note --> Direction
      """
    expect(
      try importedText(text, as: "m.mmd"),
      is: """
        3:3: the guard 'ok' cannot be evaluated, so the implementation may go either way [lossy-import]
        machine m {
          initial Class
          state Class, Style, Note
          state Direction {
            exit emit bye
          }

          Class -> Style on "items[0] changed"
          Style -> Note on go maybe "ok" emit beep
          Note -> Direction on Direction
        }
        """)
  }

  @Test func mermaidsOwnKeywordsAreEscapedOnTheWayOut() throws {
    let spec = """
      machine M {
        initial href
        state href, windDirection
        href -> windDirection on "set direction LR"
        windDirection -> self on hold emit defer
      }
      """
    let text = try exportedText(spec, as: .mermaid)

    #expect(!text.lowercased().contains("direction"))
    #expect(text.matches(of: #/(?m)^ *href|--> href/#).isEmpty)
    #expect(
      try description(of: load(text, as: "m.mmd").machine) == description(of: load(spec).machine))
  }
}
