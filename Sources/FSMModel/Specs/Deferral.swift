/// `defer x in a`: the event is kept until a state that does not defer it.
package struct Deferral: Sendable {
  package var events: [Name]
  /// No states means all of them.
  package var states: [StateReference]

  package init(events: [Name], states: [StateReference]) {
    self.events = events
    self.states = states
  }
}
