/// Tells apart things that have one name: the first keeps it, and the rest are numbered from 2.
///
/// Names are compared as XML spells them, since a tab and the text `\t` come out the same there.
struct UniqueNames {
  /// No number is given that would make one of these.
  private let wanted: Set<Markup>
  /// The highest number that each name has been given, where 1 is the name itself.
  private var lastNumbers: [Markup: Int] = [:]

  /// `names` are all those that will be claimed.
  init(_ names: [String]) {
    wanted = Set(names.map { "\($0)" })
  }

  mutating func claim(_ name: String) -> String {
    let spelling: Markup = "\(name)"
    guard let last = lastNumbers[spelling] else {
      lastNumbers[spelling] = 1
      return name
    }

    var number: Int = last + 1
    while wanted.contains("\(name) (\(number))") {
      number += 1
    }
    lastNumbers[spelling] = number
    return "\(name) (\(number))"
  }
}
