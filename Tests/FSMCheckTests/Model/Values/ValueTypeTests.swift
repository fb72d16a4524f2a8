import FSMModel
import Testing

struct ValueTypeTests {
  @Test(
    arguments: [
      (.bool, .bool(true), .bool(true)),
      (.bool, .int(1), nil),
      (.string, .null, nil),
      (.int, .double(2), .int(2)),
      (.int, .double(2.5), nil),
      (.double, .int(2), .double(2)),
      (.range(0...2), .double(2), .int(2)),
      (.range(0...2), .int(3), nil),
      (.interval(0...1), .int(1), .double(1)),
      (.interval(0...1), .double(1.5), nil),
      (.choice([.double(1), .double(2.5)]), .int(1), .double(1)),
      (.choice([.string("a")]), .string("b"), nil),
    ] as [(ValueType.Base, Value, Value?)])
  func aValueIsAdmittedInTheTypesOwnForm(base: ValueType.Base, given: Value, held: Value?) {
    #expect(ValueType(base).admit(given) == held)
  }

  @Test func anOptionalTypeHoldsNilLast() {
    let type = ValueType(.bool, isOptional: true)

    #expect(type.admit(.null) == .null)
    #expect(type.allValues == [.bool(false), .bool(true), .null])
  }

  @Test func onlyASmallTypeListsItsValues() {
    #expect(ValueType(.range(1...256)).allValues == (1...256).map(Value.int))
    #expect(ValueType(.range(0...256)).allValues == nil)
    #expect(ValueType(.range(.min ... .max)).allValues == nil)
    #expect(ValueType(.string).allValues == nil)
  }

  @Test(
    arguments: [
      ([], "String"),
      ([.null], "String?"),
      ([.bool(true)], "[true]"),
      ([.bool(true), .null, .bool(false)], "Bool?"),
      ([.int(2), .int(1), .int(2)], "[2, 1]"),
    ] as [([Value], String)])
  func theNarrowestTypeIsInferred(values: [Value], spelled: String) {
    #expect(ValueType(holding: values).description == spelled)
  }

  @Test func aListWithAFractionIsOfDoubles() {
    #expect(ValueType(.choice([.int(1), .double(2.5)])).kind == .double)
    #expect(ValueType(.choice([.int(1), .int(2)])).kind == .int)
  }
}
