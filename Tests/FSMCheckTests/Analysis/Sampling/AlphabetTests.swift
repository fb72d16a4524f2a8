import FSMAnalysis
import FSMModel
import Testing

struct AlphabetTests {
  @Test func aWideParameterIsTriedAtItsBoundaries() throws {
    let alphabet = Alphabet(
      try machine(
        """
        machine M {
          state a
          event x(n: 0...9000)
          event y(n: 0...9000)
          a -> self on x if n > 500
          a -> self on y if n * 3 >= 1000
        }
        """))

    #expect(values(of: "x", in: alphabet) == "499 500 501 0 9000")
    #expect(alphabet.sampled == ["y(n)"])
  }

  @Test func eachKindOfGuardGivesItsOwnSamples() throws {
    let cases = [
      ("Bool?", "n == true"),
      ("Int", "true"),
      ("Int? samples [7]", "n == 3"),
      ("Int", "n > 2.5"),
      ("Int", "n > level"),
      ("Int", "!Big(size: n).isEmpty"),
      ("0.0...1.0", "n < 0.5"),
      ("String", "true"),
      ("String", #"n == "ok""#),
      (#"String samples ["pw"]"#, "n.count >= 3"),
      ("String", #"n.matches("[0-9]{2}")"#),
    ]
    let lines = try cases.map { type, test in
      let subject = try machine(
        """
        machine M {
          state a
          var level: 4...5 = 4
          event x(n: \(type))
          a -> self on x if \(test)
        }
        rules Big all { input size: Int; rule big if size > 70 }
        """)
      let alphabet = Alphabet(subject)
      let proof = alphabet.sampled.isEmpty ? "exhaustive" : "left to the solver"
      return "\(type) if \(test): \(values(of: "x", in: alphabet)) (\(proof))"
    }

    expect(
      lines.joined(separator: "\n"),
      is: """
        Bool? if n == true: false true nil (exhaustive)
        Int if true: 0 1 (exhaustive)
        Int? samples [7] if n == 3: 7 2 3 4 nil (exhaustive)
        Int if n > 2.5: 2 3 4 (exhaustive)
        Int if n > level: 0 1 (left to the solver)
        Int if !Big(size: n).isEmpty: 0 1 (left to the solver)
        0.0...1.0 if n < 0.5: 0.49999999999999994 0.5 0.5000000000000001 0.0 1.0 (exhaustive)
        String if true: "" "a" (exhaustive)
        String if n == "ok": "ok" "okx" "xok" "OK" "" "a" (exhaustive)
        String samples ["pw"] if n.count >= 3: "pw" "pwx" "xpw" "PW" "pwa" "pwax" "xpwa" "PWA" "pwaa" "pwaax" "xpwaa" "PWAA" "aa" "aax" "xaa" "AA" "aaa" "aaax" "xaaa" "AAA" "aaaa" "aaaax" "xaaaa" "AAAA" "" "a" (left to the solver)
        String if n.matches("[0-9]{2}"): "00" "00x" "x00" "" "a" (left to the solver)
        """)
  }

  @Test func tooManyCombinationsAreSampled() throws {
    let alphabet = Alphabet(try machine("machine M { state a; event x(n: 0...99, m: 0...99) }"))

    #expect(alphabet.inputs.count > 3000)
    #expect(alphabet.inputs.count <= 4096)
    #expect(alphabet.sampled == ["x(n)", "x(m)"])
  }

  @Test func offeredAndSpelledEventsAreAddedWhereTheyFit() throws {
    let subject = try machine(
      """
      machine M {
        state a
        event x(n: 0...1000)
        a -> self on go raise inner
        a -> self on inner, x, error.*
      }
      """)
    func signal(_ name: String, _ number: Int) -> Signal {
      Signal(name, arguments: ["n": .int(number)])
    }
    let offered = [signal("go", 1), signal("go", 2), Signal("inner"), Signal("other")]
    let spelled = [signal("x", 77), signal("x", 5000), Signal("x")]

    let own = Alphabet(subject).inputs.map(\.description)
    let all = Alphabet(subject, offered: offered, spelled: spelled).inputs.map(\.description)

    #expect(own.joined(separator: ", ") == "x(n: 0), x(n: 1000), go, error")
    #expect(
      all.joined(separator: ", ") == """
        x(n: 0), x(n: 1000), x(n: 77), go(n: 1), go(n: 2), inner, other
        """)
  }

  /// The values that an event's parameter `n` is given.
  private func values(of event: String, in alphabet: Alphabet) -> String {
    let samples = alphabet.inputs.filter { $0.name == event }
    return samples.map { $0.arguments["n"]!.description }.distinct.joined(separator: " ")
  }
}
