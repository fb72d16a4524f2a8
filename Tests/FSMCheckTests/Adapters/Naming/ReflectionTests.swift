import FSMCheck
import Testing

struct ReflectionTests {
  private struct Card {
    let digits = "42"
    let limit: Int? = nil
  }

  private struct Money: CustomStringConvertible {
    let cents = 5
    var description: String { "5¢" }
  }

  private struct Route: RawRepresentable { let rawValue: String }
  private final class Box<Content> {}

  private enum Event {
    case none
    case pay(amount: Int, lamp: DeskLamp)
    case move(Int, Int)
    case wait(Double)
    case insert(Card)
    case tip(Money)
  }

  private func signal(_ value: Any) -> String { Reflection.signal(for: value).description }

  private func value(of value: Any?) -> Value? { Reflection.fields(of: ["v": value])["v"] }

  @Test func anEnumIsNamedByItsCaseWithItsPayloadAsArguments() {
    #expect(signal(DeskLamp.off) == "off")
    #expect(signal(DeskLamp.on(level: 2)) == "on(level: 2)")
    #expect(signal(Event.pay(amount: 3, lamp: .broken)) == #"pay(amount: 3, lamp: "broken")"#)
    #expect(signal(Event.move(1, 2)) == "move(_0: 1, _1: 2)")
    #expect(signal(Event.wait(0.5)) == "wait(_0: 0.5)")
    #expect(signal(Event.insert(Card())) == #"insert(digits: "42", limit: nil)"#)
    #expect(signal(Event.tip(Money())) == #"tip(_0: "5¢", _0.cents: 5)"#)
  }

  @Test func anythingElseIsNamedByItsValueOrItsType() {
    #expect(signal("go") == "go")
    #expect(Reflection.signal(for: 7).name == "7")
    #expect(signal(FSMSignal("go", arguments: ["n": .int(1)])) == "go(n: 1)")
    #expect(signal(Route(rawValue: "home")) == "home")
    #expect(signal(Card()) == #"Card(digits: "42", limit: nil)"#)
    #expect(signal(Box<Int>()) == "Box")
    #expect(signal(Box<Int>.self) == "Box")
    #expect(Reflection.signal(for: Int?.none as Any).name == "nil")
  }

  @Test func aCollectionHasANameForEachElement() {
    #expect(Reflection.names(of: [DeskLamp.off, .broken]) == ["off", "broken"])
    #expect(Reflection.names(of: (DeskLamp.off, ["a", "b"])) == ["off", "a", "b"])
    #expect(Reflection.names(of: Set(["c", "a", "d", "b"])) == ["a", "b", "c", "d"])
    #expect(Reflection.signals(for: [1, nil, 2]) == [Signal("1"), Signal("2")])
  }

  @Test func anOptionalIsToldFromAnEnumWithTheSameCases() {
    #expect(Reflection.names(of: Event.none) == ["none"])
    #expect(Reflection.names(of: Event?.none) == [])
    #expect(Reflection.names(of: DeskLamp?.some(.off)) == ["off"])
  }

  @Test func aValueKeepsItsKind() {
    #expect(value(of: nil) == .null)
    #expect(value(of: Int??.some(nil) as Any) == .null)
    #expect(value(of: true) == .bool(true))
    #expect(value(of: UInt8(1)) == .int(1))
    #expect(value(of: UInt64.max) == .double(Double(UInt64.max)))
    #expect(value(of: Float(0.5)) == .double(0.5))
    #expect(value(of: "abc".dropFirst()) == .string("bc"))
    #expect(value(of: Character("a")) == .string("a"))
    #expect(value(of: FSMValue.int(3)) == .int(3))
    #expect(value(of: DeskLamp.on(level: 1)) == .string("on"))
    #expect(value(of: [1, 2]) == .list([.int(1), .int(2)]))
  }
}
