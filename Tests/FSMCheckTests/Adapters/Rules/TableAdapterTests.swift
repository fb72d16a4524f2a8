import FSMCheck
import Testing

struct TableAdapterTests {
  private enum Carrier { case van }

  private struct Quote {
    let carrier = Carrier.van
    let price = 2.5
  }

  private func outcomes(returning result: Any?) async throws -> [String] {
    let adapter = FunctionAdapter("T") { _ in result }.asTable()
    return try await adapter.evaluate(FSMArguments([:])).outcomes.map(\.description)
  }

  @Test func whatAFunctionReturnsAreTheOutputsOfItsRows() async throws {
    let both = [#"T(carrier: "van", price: 2.5)"#]

    #expect(try await outcomes(returning: 6) == ["T(value: 6)"])
    #expect(try await outcomes(returning: Carrier.van) == [#"T(value: "van")"#])
    #expect(try await outcomes(returning: ["b", "a"]) == [#"T(value: "b")"#, #"T(value: "a")"#])
    #expect(try await outcomes(returning: Quote()) == both)
    #expect(try await outcomes(returning: (carrier: Carrier.van, price: 2.5)) == both)
    #expect(try await outcomes(returning: ["in days": 3]) == [#"T("in days": 3)"#])
    #expect(try await outcomes(returning: nil) == [])
  }
}
