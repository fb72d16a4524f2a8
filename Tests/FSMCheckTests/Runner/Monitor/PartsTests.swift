import FSMCheck
import FSMRunner
import Testing

/// A spec's variables, against the parts of a state that come and go.
struct PartsTests {
  enum Banner {
    case hidden
    case shown(text: String)
  }

  enum Route {
    case home
    case item(id: Int)
  }

  struct Screen {
    var banner = Banner.hidden
    var path: [Route] = []
  }

  func check(_ body: String, go: @escaping (inout Screen) -> Void) async throws -> RunResult {
    let adapter = ReducerAdapter(
      "M", initial: Screen(), events: ["go"], reduceInto: { screen, _ in go(&screen) })
    return await CheckRun.inProcess([adapter], try load("machine M { \(body) }"), options: .shallow)
  }

  @Test func aPayloadOfAnotherCaseIsNil() async throws {
    let body = #"state a; var banner.text: String? = nil; a -> self on go do banner.text = "hi""#
    #expect(try await check(body) { $0.banner = .shown(text: "hi") }.codes == [])
    #expect(try await check(body) { $0.banner = .hidden }.codes == ["mismatch"])
  }

  @Test func soIsThatOfEachElement() async throws {
    let body = "state a; var path.id: [Int?] max 1 = []; a -> self on go do path.id = [4]"
    #expect(try await check(body) { $0.path = [.item(id: 4)] }.codes == [])
    #expect(try await check(body) { $0.path = [.home] }.codes == ["mismatch"])
  }

  @Test(arguments: [
    ("banner.txet", "the adapter never showed 'banner.txet'; did you mean 'banner.text'?"),
    ("text", "the adapter never showed 'text'; did you mean 'banner.text'?"),
    ("banner.colour", "the adapter never showed 'banner.colour'"),
    ("remark", nil),
  ])
  func aVariableThatLooksMisnamedIsNotCompared(name: String, message: String?) async throws {
    let body = """
      state a; var banner: String = "hidden"; var \(name): String = ""
      a -> self on go do banner = "shown", \(name) = "hi"
      """
    let result = try await check(body) { $0.banner = .shown(text: "hi") }
    #expect(result.findings.map(\.message) == [message].compactMap(\.self))
    #expect(result.findings.allSatisfy { $0.code == .notCompared })
  }

  @Test func aStructThatSharesNothingWithTheSpecIsToldWhatItShows() async throws {
    let result = try await check("initial a; state a, b; a -> b on go; b -> a on go") { _ in }
    #expect(result.codes == ["adapter"])
    #expect(result.headlines.contains("a variable for some of 'banner', 'path'"))
  }

  @Test func oneThatSharesOnlyItsOutputsIsNotCompared() async throws {
    let adapter = ReducerAdapter(
      "M", initial: Screen(), events: ["go"], reduceInto: { _, _ in "beep" })
    let specs = try load(
      "machine M { initial a; state a, b; a -> b on go emit beep; b -> a on go emit beep }")
    #expect(await CheckRun.inProcess([adapter], specs, options: .shallow).codes == ["not-compared"])
  }
}
