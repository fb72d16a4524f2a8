import FSMModel

extension String {
  /// How many characters at the start are each changed. The last one is too.
  private static let changedPlaces: Int = 3

  /// The text slightly wrong, in each way that sloppy code would let pass or trip over.
  var nearMisses: [String] {
    let cases: [String] = [uppercased(), lowercased(), capitalizedFirst]
    let shorter: [String] = [String(dropFirst()), String(dropLast())]
    let longer: [String] = ["x" + self, self + "x", " " + self, self + " ", self + suffix(1)]
    let shifted: [String] = [String(suffix(1) + dropLast()), String(dropFirst() + prefix(1))]
    return (cases + shorter + longer + shifted + withOneCharacterChanged).distinct
      .filter { $0 != self }
  }

  /// With a digit and a letter in place of one character, so that one of them keeps its kind.
  private var withOneCharacterChanged: [String] {
    let places: [Index] = Array(indices.prefix(Self.changedPlaces)) + indices.suffix(1)
    return places.flatMap { place in
      let digit: String = self[place] == "0" ? "1" : "0"
      let letter: String = self[place] == "a" ? "b" : "a"
      return [digit, letter].map { "\(self[..<place])\($0)\(self[place...].dropFirst())" }
    }
  }
}
