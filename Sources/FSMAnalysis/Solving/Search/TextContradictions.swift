import FSMModel

extension [Fact] {
  /// A piece that a text has or lacks, at its start, at its end or anywhere.
  private struct Piece {
    let text: Term
    let place: Expr.Member
    let characters: String
    let isThere: Bool

    /// Whether a text cannot both have this piece and be as the other says.
    func rulesOut(_ other: Piece) -> Bool {
      guard isThere, text == other.text else { return false }

      let holdsOther: Bool = other.place.finds(other.characters, in: characters)
      guard other.isThere else {
        return holdsOther && (other.place == place || other.place == .contains)
      }
      // Of two pieces at the same end, one must begin or end the other.
      let isHeld: Bool = place.finds(characters, in: other.characters)
      return place == other.place && place != .contains && !holdsOther && !isHeld
    }
  }

  /// Whether the pieces that a text has rule out each other, or its lack of another.
  var havePiecesThatClash: Bool {
    let all: [Piece] = pieces
    return all.contains { piece in all.contains(where: piece.rulesOut) }
  }

  /// That each text is at least as long as the pieces that it has.
  var impliedLengths: [Fact] {
    pieces.filter(\.isThere).map { piece in
      .order(.count(piece.text), .constant(.int(piece.characters.count)), [.greater, .equal])
    }
  }

  private var pieces: [Piece] {
    compactMap { fact in
      guard
        case .text(let text, .has(let place, .constant(.string(let characters))), let isThere) =
          fact,
        !characters.isEmpty, place != .matches
      else { return nil }
      return Piece(text: text, place: place, characters: characters, isThere: isThere)
    }
  }
}
