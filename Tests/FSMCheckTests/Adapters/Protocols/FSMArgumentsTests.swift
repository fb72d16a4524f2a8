import FSMCheck
import Testing

struct FSMArgumentsTests {
  private enum Plan: String, Decodable { case free, paid }

  private let arguments = FSMArguments([
    "count": .int(1), "isNew": .bool(true), "plan": .string("paid"), "coupon": .null,
    "unit price": .double(0.5),
  ])

  @Test func aValueIsReadAsTheTypeThatIsNeeded() throws {
    #expect(try arguments.count as Int == 1)
    #expect(try arguments.count as UInt8 == 1)
    #expect(try arguments.count as Double == 1)
    #expect(try arguments.isNew as Bool == true)
    #expect(try arguments.plan as String == "paid")
    #expect(try arguments.plan as Plan == .paid)
    #expect(try arguments.coupon as String? == nil)
    #expect(try arguments["unit price"] as Float == 0.5)
  }

  @Test(arguments: [
    ("count", "the adapter reads 'count' as Bool, but the spec gives 1"),
    ("coupon", "the adapter reads 'coupon' as Bool, but the spec gives nil"),
    ("isnew", "the adapter reads 'isnew', which the spec does not give; did you mean 'isNew'?"),
  ])
  func aValueThatCannotBeReadSaysWhy(name: String, message: String) {
    let error = #expect(throws: (any Error).self) { try arguments[name] as Bool }
    #expect(error.map { "\($0)" } == message)
  }
}
