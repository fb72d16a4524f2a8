import FSMFormats
import Testing

struct ModelJSONTests {
  @Test func aMachineIsWrittenAsFlatLists() throws {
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
      {
        "version": 1,
        "machines": [
          {
            "name": "Player",
            "initial": "off",
            "declarations": ["event set(to: Int)","var n: 0...3 = 0"],
            "states": [
              {"name":"off","kind":"state"},
              {"name":"on","kind":"state","initial":["paused"],"entry":["emit light"],"exit":["do n = 0"]},
              {"name":"paused","kind":"state","parent":"on"},
              {"name":"now playing","kind":"state","parent":"on"},
              {"name":"last","kind":"history","parent":"on","initial":["paused"]},
              {"name":"gone","kind":"final"}
            ],
            "transitions": [
              {"from":"off","to":"last","event":"power"},
              {
                "from": "paused",
                "to": "now playing",
                "event": "play",
                "guard": "n < 3",
                "actions": ["do n += 1","emit started(count: n)"],
                "outputs": ["started"]
              },
              {
                "from": "paused",
                "to": "paused",
                "event": "play",
                "or": true,
                "guard": "n < 3",
                "actions": ["do n += 1","emit started(count: n)"],
                "outputs": ["started"]
              },
              {"from":"paused","to":"paused","event":"play","self":true,"else":true},
              {"from":"on","to":"paused","event":"error","matches":"prefix","internal":true},
              {"from":"on","to":"off","event":"set","maybe":"it is late","actions":["raise power"]},
              {"from":"off","to":"gone","event":null,"guard":"n == 3"}
            ]
          }
        ]
      }
      """
    #expect(try exportedText(spec, as: .json) == expected)
  }

  @Test func theListsAreReadBack() throws {
    let text = """
      {"version": 1, "machines": [{"name": "M", "initial": "a", "entry": ["emit hello"],
        "declarations": ["var n: 0...3 = 0"],
        "states": [{"name": "a", "initial": ["a.b"], "exit": ["do n = 0"]},
                   {"name": "a.b", "localName": "b", "parent": "a"}, {"name": "b", "kind": "final"}],
        "transitions": [
          {"from": "a", "to": "a.b", "event": "e", "matches": "prefix", "internal": true},
          {"from": "a", "to": "b", "or": true},
          {"from": "a.b", "self": true, "event": "x", "guard": "n < 3", "actions": ["do n += 1"]},
          {"from": "a.b", "to": "b", "event": "x", "else": true, "maybe": "late"},
          {"root": true, "to": "a", "event": "*", "matches": "any"}]}]}
      """
    let expected = """
      9:1: the guard 'late' cannot be evaluated, so the implementation may go either way [lossy-import]
      machine M {
        initial a
        entry emit hello
        state a {
          initial b
          exit do n = 0
          state b
        }
        final b

        var n: 0...3 = 0

        a -> a.b or b internal on e.*
        a.b -> self on x if n < 3 do n += 1
        a.b -> b on x else maybe "late"
        ** -> a on *
      }
      """
    #expect(try importedText(text, as: "m.json") == expected)
  }

  @Test(arguments: [
    (
      #"{"version": 1, "machines": [{"states": [{"name": "a", "parent": "b"}]}]}"#,
      "1:1: there is no state 'b' [unknown-name]"
    ),
    (
      #"{"version": 1, "machines": [{"states": [{}]}]}"#,
      "1:1: a state's name cannot be empty [syntax]"
    ),
  ])
  func anUnknownStateIsRefused(text: String, expected: String) throws {
    #expect(try importedText(text, as: "m.json") == expected)
  }
}
