import FSMLanguage
import FSMModel
import FSMRunner
import Testing

struct SpecWriterTests {
  @Test func aMachineIsWrittenInSectionsWithNamesThatAreUniqueThere() throws {
    let text = """
      machine M {
        require "safe" always !in(left.on)
        ordered; unhandled ignored; initial p
        event go(k: 0...1); var n: 0...1 = 0
        parallel p {
          state left { state on, off; on -> off on go if in(on) do n = n + 1 raise r emit o(k: k) }
          state right { initial on; state on, off; history h -> off; * -> on on reset }
          entry emit hello; exit do n = 0
        }
        final y; final z; state host runs Other
        p -> left.on, right.off internal on a.*, b maybe "why"
        ** -> y or self on * else
        host -> z auto
        ignore go in y, z; exclude b in *
      }
      machine Other { state only }
      machine Live from implementation { final done }
      """

    let written = """
      machine M {
        initial p
        parallel p {
          entry emit hello
          exit do n = 0
          state left {
            state on, off
          }
          state right {
            initial on
            state on, off
            history h -> off
            * -> on on reset
          }
        }
        final y, z
        state host runs Other

        ordered
        unhandled ignored
        event go(k: 0...1)
        var n: 0...1 = 0

        p.left.on -> p.left.off on go if in(p.left.on) do n += 1 raise r emit o(k: k)
        p -> p.left.on, p.right.off internal on a.*, b maybe "why"
        ** -> y or self on * else
        host -> z auto
        ignore go in y, z
        exclude b in *

        require "safe" always !in(p.left.on)
      }

      machine Other {
        state only
      }

      machine Live from implementation {
        final done
      }

      """
    #expect(try SpecProbe.rewritten(text) == written)
  }

  @Test func rulesAndScenariosFollowTheMachines() throws {
    let text = """
      scenario s { (n: 1) -> a, b(n: 1); (n: 0) -> none }
      rules R all { input n: 0...1; rule a if n == 1; rule c if n > 0 then b(n: n); rule d else then none }
      """

    let written = """
      rules R all {
        input n: 0...1
        rule a if n == 1
        rule c if n > 0 then b(n: n)
        rule d else then none
      }

      scenario "s" for R {
        (n: 1) -> a, b(n: 1)
        (n: 0) -> none
      }

      """
    #expect(try SpecProbe.rewritten(text) == written)
  }

  @Test func aLongListOfStatesGoesOnInANewDeclaration() throws {
    let names = ["a", "b", "c"].map { String(repeating: $0, count: 40) }
    let text = "machine M { state \(names.joined(separator: ", ")) }"

    let written = "machine M {\n  state \(names[0]), \(names[1])\n  state \(names[2])\n}\n"
    #expect(try SpecProbe.rewritten(text) == written)
  }

  @Test func declarationsAreAllButStatesTransitionsAndRequirements() throws {
    let text = "machine M { state a; a -> a on x; exclude x in a; ordered; require can reach a }"
    let machine = try #require(load(text).specification.machines.first)

    #expect(SpecWriter.declarations(of: machine) == ["ordered", "exclude x in a"])
  }

  @Test func writingKeepsAMachine() throws {
    for seed in 0..<40 {
      var random = RandomMachine(seed: seed)
      let original = try load(random.text())
      let copy = try load(SpecWriter.write(original.specification))

      #expect(try description(of: original.machine) == description(of: copy.machine))
    }
  }
}
