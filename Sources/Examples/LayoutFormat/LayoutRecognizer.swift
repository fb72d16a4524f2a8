/// Recognises visual format strings such as `H:|-15-[icon(30)]-[label]-|`, a token at a time.
package struct LayoutRecognizer {
  package enum Token: CaseIterable {
    case orientation, edge, dash, number, openView, name, openSize, closeSize, closeView, end
  }

  package enum Place {
    case start, oriented, leadingEdge
    case afterDash, spacing, spaced
    case viewOpened, named, sizeOpened, sized, sizeClosed, viewClosed
    case trailingEdge, accepted
  }

  package struct UnexpectedToken: Error {}

  private static let placesBeforeView: Set<Place> = [
    .start, .oriented, .leadingEdge, .afterDash, .spaced, .viewClosed,
  ]
  private static let placesBeforeTrailingEdge: Set<Place> = [.viewClosed, .afterDash, .spaced]

  package private(set) var place: Place = .start
  private var hasView: Bool = false

  package init() {}

  package mutating func consume(_ token: Token) throws {
    guard let next = place(after: token) else { throw UnexpectedToken() }
    place = next
    if next == .viewClosed {
      hasView = true
    }
  }

  private func place(after token: Token) -> Place? {
    switch (place, token) {
    case (.start, .orientation): .oriented
    case (.start, .edge), (.oriented, .edge): .leadingEdge
    case (.leadingEdge, .dash), (.viewClosed, .dash): .afterDash
    case (.afterDash, .number): .spacing
    case (.spacing, .dash): .spaced
    case (_, .openView) where Self.placesBeforeView.contains(place): .viewOpened
    case (.viewOpened, .name): .named
    case (.named, .openSize): .sizeOpened
    case (.sizeOpened, .number): .sized
    case (.sized, .closeSize): .sizeClosed
    case (.named, .closeView), (.sizeClosed, .closeView): .viewClosed
    case (_, .edge) where hasView && Self.placesBeforeTrailingEdge.contains(place): .trailingEdge
    case (.viewClosed, .end), (.trailingEdge, .end): .accepted
    default: nil
    }
  }
}
