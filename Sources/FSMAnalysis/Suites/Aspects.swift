import FSMModel

/// The things that a test can see of an implementation.
package struct Aspects: OptionSet, Hashable, Sendable {
  package static let state: Aspects = .init(rawValue: 1)
  package static let acceptance: Aspects = .init(rawValue: 2)
  package static let outputs: Aspects = .init(rawValue: 4)
  package static let data: Aspects = .init(rawValue: 8)
  package static let via: Aspects = .init(rawValue: 16)

  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }

  package init(names: [String]) {
    self.init(Self.named.filter { names.contains($0.value) }.map(\.key))
  }

  package var names: [String] { Self.named.filter { contains($0.key) }.map(\.value) }

  private static let named: KeyValuePairs<Aspects, String> = [
    .state: "state", .acceptance: "acceptance", .outputs: "outputs", .data: "data", .via: "via",
  ]
}
