import FSMFormats
import FSMLanguage
import FSMModel
import Testing

struct BranchTests {
  private static let text = """
    <scxml xmlns:qt="urn:qt" initial="a"><datamodel><data id="n" expr="0"/></datamodel>
    <state id="a">
      <onexit><assign location="n" expr="n + 1"/></onexit>
      <transition event="go" cond="n &lt; 3" target="a"><qt:editorinfo/>
        <if cond="n == 1"><send event="one" target="#_parent"/><assign location="n" expr="1"/>
        <elseif cond="n == 2"/><send eventexpr="'two'" target="#_parent"/>
        <else/><if cond="isLate()"><send event="late" target="#_parent"/></if></if>
        <send event="end" target="#_parent"/>
      </transition>
    </state></scxml>
    """

  /// The outputs of each way in which the first three events can turn out.
  private func outputs(of machine: Machine) -> [[String]] {
    machine.play([Signal("go"), Signal("go")]).map { step in
      machine.steps(from: step.configuration, on: Signal("go")).map(\.outputs.spelled)
    }
  }

  @Test func aBranchIsChosenWhenItsTurnComesInEveryFormat() throws {
    let specs = try load(Self.text, as: "m.scxml")
    let export = Export(try specs.machine)
    let spec = SpecWriter.write(specs.specification)
    #expect(SpecFormatter.format(spec) == spec)

    let copies = [
      (spec, "m.fsm"), (export.text(as: .scxml), "m.scxml"), (export.text(as: .mermaid), "m.mmd"),
      (export.text(as: .plantuml), "m.puml"), (Export.json([export]), "m.json"),
    ]
    for machine in try [specs.machine] + copies.map({ try load($0, as: $1).machine }) {
      #expect(outputs(of: machine) == [["one, end"], ["two, end"], ["late, end", "end"]])
    }
  }

  @Test func codeThatTakesTheWrongBranchIsCaught() async throws {
    let specs = try load(Self.text, as: "m.scxml")
    let faulty = try load(Self.text.replacing("n == 2", with: "n == 3"), as: "m.scxml").machine

    #expect(
      try await specs.check(against: [.machine(specs.machine)]).findings.filter(\.isError) == [])
    let errors = await specs.check(against: [.machine(faulty)]).findings.filter(\.isError)
    #expect(errors.map(\.code) == [.mismatch])
    #expect(errors.first?.path?.count == 2)
  }

  @Test func aBranchOnAnArgumentIsSolved() async throws {
    let spec = """
      machine M {
        initial a; state a
        event pay(n: 0...100_000)
        a -> self on pay when n * 2 > 9001 { emit large } emit paid
      }
      """
    let faulty = try load(spec.replacing("9001", with: "9002")).machine
    let result = try await load(spec).check(against: [.machine(faulty)])
    #expect(result.findings.map(\.path) == [[Signal("pay", arguments: ["n": .int(4501)])]])
  }
}
