/// How many stimuli to send ahead of their replies.
///
/// What was sent ahead of a failure is wasted. So batches start small, double while all goes well,
/// and start again after a failure.
struct BatchSize {
  private let largest: Int
  private(set) var stimuli: Int = 1

  init(largest: Int) {
    self.largest = largest
  }

  /// Notes that a batch of this size went well.
  mutating func grow(after sent: Int) {
    stimuli = min(largest, 2 * max(stimuli, sent))
  }

  mutating func reset() {
    stimuli = 1
  }
}
