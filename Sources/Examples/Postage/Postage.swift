/// The price of sending a parcel, in cents. The tariff itself is kept as a spreadsheet.
package struct Tariff: Sendable {
  package enum Zone: String, Decodable, Sendable {
    case home, europe, world
  }

  private let letterWeights: Range<Int>
  private let heaviestPacket: Int = 2000

  package init(letterWeights: Range<Int> = 0..<500) {
    self.letterWeights = letterWeights
  }

  package func price(grams: Int, to zone: Zone, isExpress: Bool) -> Int {
    if isExpress { return zone == .home ? 1200 : 3500 }
    if grams > heaviestPacket { return zone == .home ? 700 : 2400 }

    return switch zone {
    case .home: letterWeights.contains(grams) ? 180 : 450
    case .europe, .world: letterWeights.contains(grams) ? 370 : 1100
    }
  }
}
