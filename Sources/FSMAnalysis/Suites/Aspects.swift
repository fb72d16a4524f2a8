/// The things that a test can see of an implementation.
package struct Aspects: OptionSet, Hashable, Sendable {
  package static let state: Aspects = .init(rawValue: 1 << 0)
  package static let acceptance: Aspects = .init(rawValue: 1 << 1)
  package static let outputs: Aspects = .init(rawValue: 1 << 2)
  package static let data: Aspects = .init(rawValue: 1 << 3)
  package static let via: Aspects = .init(rawValue: 1 << 4)

  private static let named: [(aspect: Aspects, name: String)] = [
    (.state, "state"),
    (.acceptance, "acceptance"),
    (.outputs, "outputs"),
    (.data, "data"),
    (.via, "via"),
  ]

  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }

  /// The aspects with these names. A name that is not known is ignored.
  package init(names: [String]) {
    self.init(Self.named.filter { names.contains($0.name) }.map(\.aspect))
  }

  package var names: [String] {
    Self.named.filter { contains($0.aspect) }.map(\.name)
  }
}
