import FSMAnalysis
import FSMLanguage
import FSMModel
import Foundation

/// Gives back the replies that an assertion was given.
final class RecordedConnection: Connection {
  private var replies: ArraySlice<AdapterReply>

  init(_ replies: [AdapterReply]) { self.replies = replies[...] }

  var log: [String] { [] }

  func enqueue(_ request: AdapterRequest) {}
  func nextReply() -> AdapterReply {
    replies.popFirst() ?? .unusable("a run record ends too early")
  }
  func abandon() {}
  func restart() {}
}
