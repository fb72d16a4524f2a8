import Testing

struct ArrowLabelTests {
  @Test func aLabelIsAnEventAGuardAndActions() throws {
    let text = """
      stateDiagram
      %% fsm: var n: 0...3 = 0
      [*] --> a
      a --> b : one, two.x
      a --> b : three() [n < 3] / n++; beep, raise one
      a --> a : three [else]
      a --> b : four [else, maybe lucky] / f(x, y)
      a --> b : in words, with a comma
      b --> a : POST /orders
      b --> a : x/y
      b --> a : /
      b --> b : error.* «stay»
      b --> a : * «internal»
      b --> a : auto [n == 3]
      b --> a : five []
      """
    let expected = """
      7:1: the guard 'lucky' cannot be evaluated, so the implementation may go either way [lossy-import]
      7:1: the action 'f(x, y)' cannot be carried out, so it becomes the output 'f(x, y)' [lossy-import]
      10:1: what follows the slash after 'x' is taken as its action; escape the slash if it is part of the name [lossy-import]
      machine m {
        initial a
        state a, b

        var n: 0...3 = 0

        a -> b on one
        a -> b on two.x
        a -> b on three if n < 3 do n += 1 raise one emit beep
        a -> a on three else
        a -> b on four else maybe "lucky" emit "f(x, y)"
        a -> b on "in words, with a comma"
        b -> a on "POST /orders"
        b -> a on x emit y
        b -> a on "/"
        b -> self on error.*
        b -> a internal on *
        b -> a auto if n == 3
        b -> a on five
      }
      """
    #expect(try importedText(text, as: "m.mmd") == expected)
  }
}
