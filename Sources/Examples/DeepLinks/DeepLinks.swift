/// A screen that a link can open.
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
    self.host = host
    self.path = path.split(separator: "/").map(String.init)
    self.query = query
  }
}

/// Rules grouped by host. The first one that does not throw wins.
package struct LinkRouter: Sendable {
  package typealias Rule = @Sendable (Link) throws -> Destination

  private struct NoMatch: Error {}

  package var rules: [String: [Rule]] = [
    "profile": [{ _ in .profile }],
    "artist": [
      { link in .song(artist: try artistID(in: link), song: try required(link.query["song"])) },
      { link in .artist(id: try artistID(in: link)) },
    ],
    "album": [{ link in .album(id: try required(link.path.first)) }],
    "playlist": [{ link in .playlist(id: try required(link.path.first)) }],
    "search": [{ link in .search(query: try required(link.query["q"])) }],
  ]

  package init() {}

  package func route(_ link: Link) -> Destination? {
    for rule in rules[link.host] ?? [] {
      if let destination = try? rule(link) { return destination }
    }
    return nil
  }

  private static func required(_ value: String?) throws -> String {
    guard let value else { throw NoMatch() }
    return value
  }

  private static func artistID(in link: Link) throws -> String {
    let id: String = try required(link.path.first)
    guard id.allSatisfy({ $0.isASCII && $0.isNumber }) else { throw NoMatch() }
    return id
  }
}
