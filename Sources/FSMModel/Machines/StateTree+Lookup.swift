extension StateTree {
  /// A state that a path could mean.
  private struct Candidate {
    let state: Int
    /// The state directly inside which the path starts.
    let holder: Int
  }

  /// The most states that the finding for an ambiguous mention offers.
  private static let mostSuggestions: Int = 8

  /// The states inside `root` that a path could mean, looking outward from `scope` before looking
  /// anywhere.
  package func matches(_ path: [String], scope: Int = root, root: Int = root) -> [Int] {
    let candidates: [Candidate] = candidates(for: path, inside: root)
    guard candidates.count > 1 else { return candidates.map(\.state) }

    for level in lineage(of: scope) {
      if let direct = candidates.first(where: { $0.holder == level }) {
        return [direct.state]
      }

      let inside: [Int] = candidates.map(\.state).filter { contains($0, in: level) }
      if !inside.isEmpty {
        return inside
      }
    }
    return []
  }

  /// The states that an adapter's name could mean, where a dot may be part of a name or join two.
  package func matches(dotted name: String) -> [Int] {
    let asOneName: [Int] = matches([name])
    guard asOneName.isEmpty else { return asOneName }

    let parts: [Substring] = name.split(separator: ".", omittingEmptySubsequences: false)
    let asPath: [Int] = matches(parts.map(String.init))
    guard asPath.isEmpty else { return asPath }

    // Some of the dots may join names while others are parts of them.
    return indices.dropFirst().filter { self.name(of: $0) == name }
  }

  /// The one state that a spec's mention means.
  package func resolve(
    _ reference: StateReference,
    scope: Int = root,
    root: Int = root
  ) throws(Finding) -> Int {
    let name = Name(reference.path.joined(separator: "."), at: reference.position)
    var found: [Int] = matches(reference.path, scope: scope, root: root)
    if found.isEmpty {
      found = matches([name.text], scope: scope, root: root)
    }

    switch found.count {
    case 1:
      return found[0]
    case 0:
      throw .unknown("state", name, among: indices.dropFirst().lazy.map(self.name))
    default:
      let suggestions: [String] = found.prefix(Self.mostSuggestions).map(spelling)
      let message = "\(name.cited) is ambiguous; write \(suggestions.joined(separator: " or "))"
      throw Finding(.unknownName, message, at: name.position)
    }
  }

  /// The one state that a mention means, given where its spec's states were placed in this tree.
  func resolve(_ reference: StateReference, placed: [Int]) throws(Finding) -> Int {
    if let known = reference.known {
      return placed[known]
    }
    return try resolve(reference, scope: placed[reference.scope], root: placed[Self.root])
  }

  private func candidates(for path: [String], inside root: Int) -> [Candidate] {
    guard let name = path.last, let named = statesByName[name] else { return [] }

    return named.compactMap { state in
      guard contains(state, in: root) else { return nil }
      guard let holder = holder(of: path, endingAt: state, inside: root) else { return nil }
      return Candidate(state: state, holder: holder)
    }
  }

  /// The state from which `path` leads down to `state`, if it does.
  private func holder(of path: [String], endingAt state: Int, inside root: Int) -> Int? {
    var current: Int = state
    for name in path.reversed() {
      guard current > root, nodes[current].name.text == name else { return nil }
      guard let parent = nodes[current].parent else { return nil }
      current = parent
    }
    return current
  }
}
