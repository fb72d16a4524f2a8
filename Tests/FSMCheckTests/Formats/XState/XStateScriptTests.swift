import FSMModel
import Testing

struct XStateScriptTests {
  @Test func aMachineOfVersion5IsReadThroughItsConstants() throws {
    let text = #"""
      import { setup, assign, raise, fromPromise, and, not, stateIn } from 'xstate';
      import { track, POLL } from './elsewhere';

      enum Phase { Idle = 'idle', Busy = 'busy' }
      const ID = 'fetcher', unused = /['"{]/g;
      const Events = Object.freeze({ go: 'GO' } as const);
      const common = { RESET: `#${ID}.${Phase.Idle}` } satisfies Record<string, string>;
      const count = assign<Ctx, Evt>({ n: ({ context }) => context.n + 1 });
      // createMachine({ initial: 'commented out' })
      const View = () => <p>Don't :) {items.map((i) => <b key={i}>{`${i}}`}</b>)}</p>;

      export const fetcher = setup({
        types: { context: {} as Map<string, number>, events: {} as { type: 'GO' } | { type: 'STOP' } },
        actions: { retry: raise({ type: 'GO' }), save() { localStorage.setItem("a", '}'); } },
        delays: { patience: 5 * 1_000 },
      }).createMachine({
        /** @xstate-layout N4Ig */
        id: 'fetcher',
        context: ({ input }): Ctx<A, B> => ({ n: input.a < input.b ? 1 : 0 }),
        initial: Phase.Idle,
        states: {
          [Phase.Idle]: {
            on: {
              [Events.go]: [
                { guard: and(['isOnline', not(stateIn('busy'))]), target: Phase.Busy, actions: [count, track] },
                { guard: ({ context }) => context.n < 3, actions: () => console.log(1, 2) },
              ],
              STOP: undefined,
            },
          },
          busy: {
            entry: [assign({ n: 0 }), raise({ type: 'TICK' }, { delay: 100 })],
            invoke: { id: 'load', src: fromPromise(async () => fetch(`/a/${x}`)), onDone: 'idle', onError: { actions: 'retry' } },
            after: { patience: 'idle', [POLL]: { actions: { type: 'save', params: () => 1 } } },
            on: { ...common, "TICK": {} },
          },
        },
      });
      """#
    expect(
      try importedText(text, as: "fetcher.tsx"),
      is: """
        24:9: the action 'count' is only a name, so it becomes an output [lossy-import]
        24:9: the action 'track' is only a name, so it becomes an output [lossy-import]
        24:9: the action 'inline' is only a name, so it becomes an output [lossy-import]
        24:9: the guard 'isOnline && !in(busy)' cannot be evaluated, so the implementation may go either way [lossy-import]
        24:9: the guard 'inline' cannot be evaluated, so the implementation may go either way [lossy-import]
        31:5: the action 'xstate.assign' is only a name, so it becomes an output [lossy-import]
        31:5: 'TICK' is raised with a delay, so the tests send that event instead [lossy-import]
        31:5: 'load' is not invoked; its results become the events done.invoke and error.invoke with that name [lossy-import]
        34:16: no clock runs, so the delay becomes the event 'after.5000.busy' [lossy-import]
        34:34: no clock runs, so the delay becomes the event 'after.POLL.busy' [lossy-import]
        34:34: the action 'save' is only a name, so it becomes an output [lossy-import]
        machine fetcher {
          initial idle
          state idle
          state busy {
            entry emit xstate.assign
          }

          ordered
          unhandled ignored

          idle -> busy on GO maybe "isOnline && !in(busy)" emit count, track
          idle -> self on GO maybe "inline" emit inline
          idle -> self on STOP
          busy -> idle on RESET
          busy -> self on TICK
          busy -> idle on "after.5000.busy"
          busy -> self on after.POLL.busy emit save
          busy -> idle on done.invoke.load
          busy -> self on error.invoke.load raise GO
        }
        """)
  }

  @Test func eachMachineOfAFileIsASubject() throws {
    let text = """
      const config = { initial: 'a', states: { a: { entry: 'hi', on: { x: 'a', y: { actions: send('x') } } } } }
      const child: Thing<A> = createMachine<Ctx, { type: 'x' }>(config)
      function Machine(kind) {}
      export default XState.createMachine({ "id": "parent", invoke: child })
      """
    let specs = try load(text, as: "two.js")
    #expect(specs.subjects.map(\.name.text) == ["child", "parent"])

    // Type arguments show version 4, in which a transition to its own state enters it again.
    #expect(try specs.machine.play([Signal("y")])[1].outputs.spelled == "hi")
  }

  @Test func whatWouldHaveToBeRunIsRefusedAtItsPlace() throws {
    let machines = [
      "config", "makeConfig(1)", "{ states: { a: {}, ...others } }", "{ states: { a: step('b') } }",
      "{ states: { a: { on: { [Events.go]: 'a' } } } }",
      "{ states: { a: { on: { go: fast ? 'a' : 'b' } } } }",
      "{ initial: start, states: { a: {} } }", "{ states: loop }",
      "{ states: { a: { on: { go: twice } } } }",
      "{ states: { a: { on: { go: 'a' } } }",
    ]
    let prelude = "const loop = { ...loop }; { const twice = 'a' } { const twice = 'b' }\n"
    let texts = machines.map { "\(prelude)createMachine(\($0))" } + ["export const x = 1"]

    expect(
      try texts.map { try importedText($0, as: "m.ts") }.joined(separator: "\n"),
      is: """
        2:15: 'config' cannot be read as a state: nothing is run, so only literals and this file's constants are known; write it out [unsupported]
        2:15: this cannot be read as a state: nothing is run, so only literals and this file's constants are known; write it out [unsupported]
        2:34: 'others' cannot be read as part of the states: nothing is run, so only literals and this file's constants are known; write it out [unsupported]
        2:30: this cannot be read as a state: nothing is run, so only literals and this file's constants are known; write it out [unsupported]
        2:38: 'Events.go' cannot be read as part of the events: nothing is run, so only literals and this file's constants are known; write it out [unsupported]
        2:42: this cannot be read as a transition: nothing is run, so only literals and this file's constants are known; write it out [unsupported]
        2:26: 'start' cannot be read as an initial state: nothing is run, so only literals and this file's constants are known; write it out [unsupported]
        1:16: 'loop' cannot be read as part of the states: nothing is run, so only literals and this file's constants are known; write it out [unsupported]
        2:42: 'twice' cannot be read as a transition: nothing is run, so only literals and this file's constants are known; write it out [unsupported]
        2:14: this '(' is never closed [syntax]
        1:1: this file has no call of XState's createMachine [unsupported]
        """)
  }

  @Test(arguments: [
    ("const to = 'a'; const make = (to) => MACHINE", false),
    ("const to = 'a'; const make = to => MACHINE", false),
    ("const to = 'a'; function make({ to }: Options): Machine<A, B> { return MACHINE }", false),
    ("const to = 'a'; function make(options) { const { to } = options; return MACHINE }", false),
    ("let to = 'a'; to += 'b'; MACHINE", false),
    ("let to = 'a'; other.to = 'b'; MACHINE", true),
    ("const to = 'a'; const log = (to) => print(to); MACHINE", true),
    ("const to = 'a'; function log(to) {} if (to) { MACHINE }", true),
  ])
  func onlyAConstantIsFollowed(script: String, isConstant: Bool) throws {
    for target in ["to", "`${to}`"] {
      let machine = "createMachine({ initial: 'a', states: { a: { on: { go: \(target) } } } })"
      let codes = try load(script.replacing("MACHINE", with: machine), as: "m.ts").findings.map(
        \.code)
      #expect(codes == (isConstant ? [] : [.unsupported]))
    }
  }

  @Test func whatTheModelCannotFollowIsNamed() throws {
    let text = """
      createMachine({ initial: 'a', states: { a: {
        entry: enqueueActions(({ enqueue }) => enqueue.raise({ type: 'go' })),
        always: { guard: 'isLow', actions: assign({ n: 1 }) },
        on: { go: { target: 'a', internal: false }, again: 'a' },
      } } })
      """
    expect(
      try importedText(text, as: "m.ts"),
      is: """
        1:41: the action 'xstate.enqueueActions' is only a name, so it becomes an output, and any event that it raises is lost [lossy-import]
        3:3: the action 'xstate.assign' is only a name, so it becomes an output [lossy-import]
        3:3: XState tries an 'always' again after it assigns, but the model takes it once [lossy-import]
        3:3: the guard 'isLow' cannot be evaluated, so the implementation may go either way [lossy-import]
        machine m {
          initial a
          state a {
            entry emit xstate.enqueueActions
          }

          ordered
          semantics xstate4
          unhandled ignored

          a -> a on go
          a -> a on again
          a -> self auto maybe "isLow" emit xstate.assign
        }
        """)
  }

  @Test func constantsCannotStandForTooMuch() throws {
    let doubling = (1...40).map { "const c\($0) = [c\($0 - 1), c\($0 - 1)];" }.joined()
    let deep = String(repeating: "[\n", count: 300) + String(repeating: "]", count: 300)

    let squaring = (1...40).map { "const c\($0) = c\($0 - 1) * c\($0 - 1);" }.joined()
    let texts = [
      "\(doubling) createMachine({ entry: c40 })", "createMachine({ entry: \(deep) })",
      "const c0 = 1; \(squaring) createMachine({ after: { [c40]: {} } })",
    ]

    for text in texts {
      #expect(try load(text, as: "m.ts").findings.map(\.code) == [.tooLarge])
    }
  }
}
