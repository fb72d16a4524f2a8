/// What an adapter saw of a machine. Whatever it cannot see is `nil`.
///
/// Nearly every reply has been given before, so its copies share their storage until one changes.
package struct MachineReply: Sendable, Hashable {
  private struct Contents: Hashable {
    var accepted: Bool?
    var states: [String]?
    var via: [String]?
    var fields: Fields?
    var outputs: [Signal]?
    var shape: StateShape?
    var pending: [PendingCall]?
    var hasUnreadablePending: Bool = false
    var schedule: ScheduleReport?
  }

  private final class Storage: @unchecked Sendable {
    @exclusivity(unchecked) var contents: Contents

    init(_ contents: Contents) {
      self.contents = contents
    }
  }

  private var storage: Storage

  package init(
    accepted: Bool? = nil,
    states: [String]? = nil,
    via: [String]? = nil,
    data: [String: Value]? = nil,
    outputs: [Signal]? = nil
  ) {
    let fields: Fields? = data.map { Fields($0) }
    storage = Storage(
      Contents(accepted: accepted, states: states, via: via, fields: fields, outputs: outputs))
  }

  package var accepted: Bool? {
    get { storage.contents.accepted }
    set { ownStorage().contents.accepted = newValue }
  }

  /// The innermost active states, one for each region.
  package var states: [String]? {
    get { storage.contents.states }
    set { ownStorage().contents.states = newValue }
  }

  /// The states passed through, in order.
  package var via: [String]? {
    get { storage.contents.via }
    set { ownStorage().contents.via = newValue }
  }

  package var fields: Fields? {
    get { storage.contents.fields }
    set { ownStorage().contents.fields = newValue }
  }

  package var outputs: [Signal]? {
    get { storage.contents.outputs }
    set { ownStorage().contents.outputs = newValue }
  }

  package var shape: StateShape? {
    get { storage.contents.shape }
    set { ownStorage().contents.shape = newValue }
  }

  /// The calls that await an answer, oldest first.
  package var pending: [PendingCall]? {
    get { storage.contents.pending }
    set { ownStorage().contents.pending = newValue }
  }

  /// Whether it has `pending`, but not as a list of calls.
  package var hasUnreadablePending: Bool {
    get { storage.contents.hasUnreadablePending }
    set { ownStorage().contents.hasUnreadablePending = newValue }
  }

  /// How its tasks were run, if the request had a schedule.
  package var schedule: ScheduleReport? {
    get { storage.contents.schedule }
    set { ownStorage().contents.schedule = newValue }
  }

  /// Whether it has data, outputs or calls. Asking this copies none of them.
  package var hasValues: Bool {
    storage.contents.fields != nil || storage.contents.outputs != nil
      || storage.contents.pending != nil
  }

  /// Whether it has calls or a schedule, which differ from one time to the next.
  package var isOfOneRun: Bool {
    storage.contents.pending != nil || storage.contents.schedule != nil
  }

  package var data: [String: Value]? {
    get { fields?.values }
    set { fields = newValue.map { Fields($0) } }
  }

  package static func == (left: MachineReply, right: MachineReply) -> Bool {
    left.storage === right.storage || left.storage.contents == right.storage.contents
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(storage.contents)
  }

  private mutating func ownStorage() -> Storage {
    if !isKnownUniquelyReferenced(&storage) { storage = Storage(storage.contents) }
    return storage
  }
}
