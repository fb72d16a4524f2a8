/// Answers the protocol's requests, wherever they come from.
package protocol RequestServer: AnyObject {
  /// The actor on which requests are answered most cheaply just now.
  var isolation: (any Actor)? { get }

  func reply(to request: AdapterRequest) async -> AdapterReply

  /// The same reply, if it can be given without waiting to a caller that is on this actor.
  /// Otherwise this does nothing, and returns `nil`.
  func replyNow(to request: AdapterRequest, on actor: (any Actor)?) -> AdapterReply?

  /// Ends the current instance, if there is one.
  func finish() async
}
