package enum Destination {
  case profile
  case artist(id: String)
  case song(artist: String, song: String)
  case album(id: String)
  case playlist(id: String)
  case search(query: String)
}

/// The parts of a URL such as `music://artist/42?song=7`.
package struct Link {
  package let host: String
  package let path: [String]
  package let query: [String: String]

  package init(host: String, path: String, query: [String: String]) {
    (self.host, self.path, self.query) = (host, path.split(separator: "/").map(String.init), query)
  }
}

/// Rules grouped by host. The first one that does not throw wins.
package struct LinkRouter: Sendable {
  package typealias Rule = @Sendable (Link) throws -> Destination

  private struct NoMatch: Error {}

  package var rules: [String: [Rule]] = [
    "profile": [{ _ in .profile }],
    "artist": [
      { .song(artist: try artistID($0), song: try need($0.query["song"])) },
      { .artist(id: try artistID($0)) },
    ],
    "album": [{ .album(id: try need($0.path.first)) }],
    "playlist": [{ .playlist(id: try need($0.path.first)) }],
    "search": [{ .search(query: try need($0.query["q"])) }],
  ]

  package init() {}

  package func route(_ link: Link) -> Destination? {
    rules[link.host]?.lazy.compactMap { try? $0(link) }.first
  }

  private static func need(_ value: String?) throws -> String {
    guard let value else { throw NoMatch() }
    return value
  }

  private static func artistID(_ link: Link) throws -> String {
    let id: String = try need(link.path.first)
    guard id.allSatisfy({ $0.isASCII && $0.isNumber }) else { throw NoMatch() }
    return id
  }
}
