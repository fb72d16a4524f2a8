extension Array {
  /// Adds copies of a filler until there is an element at an index.
  @inlinable
  package mutating func grow(toInclude index: Int, with filler: Element) {
    if index >= count { self += repeatElement(filler, count: index + 1 - count) }
  }
}
