import FSMModel
import Testing

/// `graph --around` and `graph --scenario`.
struct CloseViewTests {
  private static let spec = """
    machine Shop {
      initial out
      state out, help
      state inside { initial feed; state feed; state cart { entry emit shown } }
      var n: 0...3 = 0
      out -> inside on enter
      inside -> out on leave
      feed -> cart on open if n < 3 && (n == 0 || n == 1 || n == 2) && (n != 3 || n != 4 || n != 5) && (n != 6 || n != 7 || n != 8) && (n != 9 || n != 10) && n != 11
      cart -> self on add do n = 1
      cart -> feed on close
      * -> help on ask
      help -> out on leave
    }
    scenario "there and back" for Shop { enter; add rejected; open; close; open }
    rules Fee first { input n: 0...9; rule small if n < 5 then low; rule rest else then high }
    scenario "a small one" for Fee { (n: 1) -> low }
    """

  /// The heading's lines, and then the label of each node, in the order of the DOT.
  private func labels(_ options: String...) throws -> String {
    let workspace = try Workspace(["shop.fsm": Self.spec])
    let outcome = try workspace.run("graph", "shop.fsm", "-o", "view.dot", more: options)
    guard outcome.status == 0 else {
      return "\(outcome.errors.prefix { $0 != "\n" }), exit \(outcome.status)"
    }

    let dot = workspace["view.dot"].replacing("\u{A0}", with: "")
    let heading = dot.matches(of: #/>([^<>]+)<\/(?:b|font)>/#).map(\.1)
    let labels = dot.matches(of: #/ label="(.+?)"[ \]]/#).map(\.1).filter { !$0.hasPrefix("\"") }
    return (heading + labels).joined(separator: "\n").replacing(#/\\[ln]/#, with: " | ")
  }

  @Test func aStateHasItsOwnItsInheritedAndItsIncomingTransitionsWhole() throws {
    expect(
      try labels("--subject", "Shop", "--around", "cart"),
      is: """
        Shop: round cart
        cart | entry emit shown
        out
        feed
        stays
        feed
        help
        leave | (as inside) | 
        open | [n < 3 &amp;&amp; (n == 0 || n == 1 || n == 2) | &amp;&amp; (n != 3 || n != 4 || n != 5) &amp;&amp; (n | != 6 || n != 7 || n != 8) &amp;&amp; (n != 9 | || n != 10) &amp;&amp; n != 11] | 
        add / n = 1 | 
        close | 
        ask | 
        """)
  }

  @Test func whatAStateHidesOrDefersIsNotInherited() throws {
    let spec = """
      machine M {
        initial p; state p { initial a; state a, b }; state q
        a -> b on x; p -> q on x, y, z; defer y in a
      }
      """
    let workspace = try Workspace(["m.fsm": spec])
    try workspace.run("graph", "m.fsm", "--around", "a", "-o", "view.dot")
    let labels = workspace["view.dot"].matches(of: #/label="\s+(\w+)/#).map(\.1)
    #expect(labels == ["x", "z"])
  }

  @Test func allThatAStarStandsForShareAnArrow() throws {
    expect(
      try labels("--subject", "Shop", "--around", "help"),
      is: """
        Shop: round help
        help
        any state
        help
        out
        ask | 
        ask | 
        leave | 
        """)
  }

  @Test func aScenarioHasOnlyItsPath() throws {
    expect(
      try labels("--scenario", "there and back") + "\n--\n" + labels("--scenario", "a small one"),
      is: """
        Shop: there and back
        (1), (2), … number its steps
        no transition: (2) add
        out
        inside
        feed
        cart | entry emit shown
        (1) enter | 
        (3,5) open | [n < 3 &amp;&amp; (n == 0 || n == 1 || n == 2) | &amp;&amp; (n != 3 || n != 4 || n != 5) &amp;&amp; (n | != 6 || n != 7 || n != 8) &amp;&amp; (n != 9 | || n != 10) &amp;&amp; n != 11] | 
        (4) close | 
        --
        Fee: a small one
        n | 0...9
        low
        1. small | if n < 5
        """)
  }

  @Test func whatIsNotThereIsNamed() throws {
    let messages = [
      try labels("--subject", "Shop", "--around", "carts"),
      try labels("--subject", "Fee", "--around", "small"),
      try labels("--scenario", "there and bak"),
      try labels("--subject", "Fee", "--scenario", "there and back"),
      try labels("--around", "cart", "--scenario", "there and back"),
    ]
    expect(
      messages.joined(separator: "\n"),
      is: """
        fsmcheck: error: 'Shop' has no state 'carts'; did you mean 'cart'? [usage], exit 2
        fsmcheck: error: there is no machine 'Fee'; the choices are 'Shop' [usage], exit 2
        fsmcheck: error: there is no scenario 'there and bak'; did you mean 'there and back'? [usage], exit 2
        fsmcheck: error: there is no scenario 'there and back'; the choices are 'a small one' [usage], exit 2
        fsmcheck: error: --around and --scenario cannot be used together [usage], exit 2
        """)
  }
}
