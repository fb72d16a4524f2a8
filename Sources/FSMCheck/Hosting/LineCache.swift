/// Remembers how messages and their lines turn into each other, as nearly all have been sent before.
@usableFromInline
package struct LineCache<Key: Hashable, Translation> {
  /// Together these keep what is remembered to about ten megabytes of lines.
  @usableFromInline static var mostLines: Int { 10_000 }
  @usableFromInline static var longestLine: Int { 1000 }

  @usableFromInline var values: [Key: Translation] = [:]

  package init() {}

  @inlinable
  package subscript(key: Key) -> Translation? { values[key] }

  @inlinable
  package mutating func remember(_ value: Translation, for key: Key, lineLength: Int) {
    if values.count < Self.mostLines, lineLength < Self.longestLine { values[key] = value }
  }
}
