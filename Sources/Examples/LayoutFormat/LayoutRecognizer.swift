/// Recognises visual format strings such as `H:|-15-[icon(30)]-[label]-|`, a token at a time.
package struct LayoutRecognizer {
  package enum Token: CaseIterable {
    case orientation, edge, dash, number, openView, name, openSize, closeSize, closeView, end
  }

  package enum Place {
    case start, oriented, leadingEdge, afterDash, spacing, spaced, viewOpened, named, sizeOpened,
      sized, sizeClosed
    case viewClosed, trailingEdge, accepted
  }

  package struct UnexpectedToken: Error {}

  package private(set) var place: Place = .start
  private var hasView: Bool = false

  package init() {}

  package mutating func consume(_ token: Token) throws {
    switch (place, token) {
    case (.start, .orientation): place = .oriented
    case (.start, .edge), (.oriented, .edge): place = .leadingEdge
    case (.leadingEdge, .dash), (.viewClosed, .dash): place = .afterDash
    case (.afterDash, .number): place = .spacing
    case (.spacing, .dash): place = .spaced
    case (_, .openView)
    where [.start, .oriented, .leadingEdge, .afterDash, .spaced, .viewClosed].contains(place):
      place = .viewOpened
    case (.viewOpened, .name): place = .named
    case (.named, .openSize): place = .sizeOpened
    case (.sizeOpened, .number): place = .sized
    case (.sized, .closeSize): place = .sizeClosed
    case (.named, .closeView), (.sizeClosed, .closeView): (place, hasView) = (.viewClosed, true)
    case (_, .edge) where hasView && [.viewClosed, .afterDash, .spaced].contains(place):
      place = .trailingEdge
    case (.viewClosed, .end), (.trailingEdge, .end): place = .accepted
    default: throw UnexpectedToken()
    }
  }
}
