import FSMCheck
import Foundation
import Observation
import Testing

/// Values that have parts.
struct StructureTests {
  struct User {
    var name = "ann"
    private var visits = 2
    init() {}
  }

  enum Route: Hashable {
    case home
    case item(id: Int)
  }

  @propertyWrapper struct Clamped { var wrappedValue: Int }

  @Observable final class Model {
    var isLoading = true
    private var pages = [1]
    var onChange: () -> Void = {}
  }

  class Base { var level = 1 }

  final class Node: Base {
    @Clamped var volume = 3
    var next: Node?
    lazy var cache = 5
  }

  indirect enum Chain {
    case end
    case link(Chain)
  }

  func shown(_ value: Any?) -> String {
    Spelling.arguments(Reflection.fields(of: ["v": value]).values)
  }

  /// The reply to the start of a machine that is in this state.
  func reply<State>(in state: State) async -> AdapterReply {
    let adapter = ReducerAdapter("M", initial: state, events: ["go"]) { state, _ in state }
    return await AdapterServer([adapter]).reply(to: .start(subject: "M"))
  }

  func line<State>(in state: State) async -> String {
    WireFormat.encode(await reply(in: state)).line
  }

  @Test func partsHaveDottedNames() {
    #expect(shown(User()) == #"(v: "User", v.name: "ann", v.visits: 2)"#)
    #expect(shown(Route.item(id: 4)) == #"(v: "item", v.id: 4)"#)
    #expect(shown((a: 1, 2.5)) == #"(v: "tuple", v._1: 2.5, v.a: 1)"#)
    #expect(shown(User?.none) == "(v: nil)")
  }

  @Test func aCollectionIsAListForEachPartOfItsElements() {
    #expect(shown([Int]()) == "(v: [])")
    #expect(shown([[1], []]) == "(v: [[1], []])")
    #expect(shown([Route.home, .item(id: 4)]) == #"(v: ["home", "item"], v.id: [nil, 4])"#)
    #expect(shown(["b": 1, "a": 2]) == #"(v: ["a", "b"], v.values: [2, 1])"#)
  }

  @Test func aSetIsSorted() {
    #expect(shown(Set(-3...12)) == "(v: \(Array(-3...12)))")
    #expect(
      shown(Set(["pear", "fig", "date", "apple"])) == #"(v: ["apple", "date", "fig", "pear"])"#)
    #expect(shown(Set([Route.item(id: 2), .home, .item(id: 1)])).hasSuffix("v.id: [nil, 1, 2])"))
  }

  @Test func propertiesHaveTheNamesThatTheirSourceGivesThem() {
    #expect(shown(Model()) == #"(v: "Model", v.isLoading: true, v.pages: [1])"#)
    #expect(shown(Node()) == #"(v: "Node", v.level: 1, v.next: nil, v.volume: 3)"#)
  }

  @Test func nothingGetsInThatDiffersFromRunToRun() {
    let node = Node()
    node.next = node
    defer { node.next = nil }
    #expect(shown(node) == #"(v: "Node", v.level: 1, v.next: "Node", v.volume: 3)"#)

    let closure: (() async -> Void)? = {}
    #expect(shown(closure) == #"(v: "closure")"#)
    #expect(shown(ObjectIdentifier(node)) == #"(v: "ObjectIdentifier")"#)
    #expect(shown(UnsafeRawPointer(bitPattern: 64)) == #"(v: "UnsafeRawPointer")"#)
    #expect(shown(Task {}) == #"(v: "Task")"#)
    #expect(shown(NSLock()) == #"(v: "NSLock")"#)
  }

  @Test func aStateShowsItsPartsAsData() async {
    struct Draft { var id = UUID(), saved: Date? = Date(), link = URL(string: "app://a") }

    #expect(await line(in: Route.home) == #"{"state":"home"}"#)
    #expect(await line(in: Route.item(id: 4)) == #"{"state":"item","data":{"id":4}}"#)
    #expect(
      await line(in: Draft())
        == #"{"state":"Draft","shape":"record","data":{"id":"UUID","link":"app://a","saved":"Date"}}"#
    )
    #expect(
      await line(in: [Route.home])
        == #"{"state":"home","shape":"array","data":{"state":["home"]}}"#)
  }

  @Test func aCEnumGoesByItsNumber() async throws {
    #expect(Reflection.names(of: P_PID) == ["idtype_t(rawValue: \(P_PID.rawValue))"])

    let adapter = ReducerAdapter("M", initial: P_ALL, events: ["go"]) { state, _ in state }
    let result = try await load("machine M { state all; all -> self on go }").check(adapter)
    #expect(result.errorText.contains("Give them with .namingStates"))
  }

  @Test func aValuePastALimitIsTheAdaptersFault() async {
    let advice = "; show less of it, with .data { … } for a state"
    let chain = (0..<2000).reduce(Chain.end) { chain, _ in .link(chain) }
    #expect(await reply(in: chain) == .unusable("'_0' is nested more than 50 levels deep" + advice))

    struct Endless { var numbers = repeatElement(0, count: 100_001).map(\.self) }
    #expect(
      await reply(in: Endless()) == .unusable("'numbers' has more than 100,000 parts" + advice))
  }

  @Test func soIsOneFromAnotherLanguage() throws {
    let deep = String(repeating: "[", count: 60) + String(repeating: "]", count: 60)
    let json = try JSON(parsing: #"{"data":{"v":\#(deep)}}"#, file: "")
    let error = #expect(throws: WireFormat.MalformedMessage.self) {
      try WireFormat.reply(from: json, to: .start(subject: "M"))
    }
    #expect(error?.cause == #"a value in "data" is nested more than 50 levels deep"#)
  }

  @Test func jsonIsTakenApartInTheSameWay() throws {
    let json = try JSON(parsing: #"{"data":{"u":{"n":1},"l":[{"id":1},{"id":2}]}}"#, file: "")
    guard case .machine(let reply) = try WireFormat.reply(from: json, to: .start(subject: "M"))
    else {
      throw Finding(.adapter, "not a machine's reply", at: nil)
    }
    #expect(
      Spelling.arguments(reply.data ?? [:])
        == #"(l: ["object", "object"], l.id: [1, 2], u: "object", u.n: 1)"#)
    #expect(reply.fields?.texts["u"] == #"{"n":1}"#)
  }

  @Test func aProgramSeesTheArgumentsThatItAlwaysDid() async {
    enum Event { case save(user: User, tags: [Int]) }
    let adapter = ReducerAdapter("M", initial: 0, events: [Event]()) { state, _ in state }
    var signal = await adapter.signal(for: .save(user: User(), tags: [1, 2]))
    #expect(signal.arguments == ["user": .string("\(User())"), "tags": .string("[1, 2]")])

    signal.arguments["user"] = .int(1)
    #expect(signal.signal.description == "save(tags: [1, 2], user: 1)")
  }

  @Test func bytesAreAList() {
    #expect(shown(Data([1, 255])) == "(v: [1, 255])")
  }

  @Test func aFloatIsTheNumberThatWasWritten() {
    #expect(shown(Float(0.1)) == "(v: 0.1)")
    #expect(shown(Float.infinity) == shown(Double.infinity))
  }

  @Test func anElementsPropertyDoesNotHideThatOfItsList() {
    struct Line { var count = 5, last = true }
    #expect(shown([Line()]) == #"(v: ["Line"], v._count: [5], v._last: [true])"#)
  }
}
