import FSMModel

/// A state, transition, rule or declaration that differs, as a spec writes it.
enum ListedChange {
  case added(String)
  case removed(String)
  case changed(old: String, new: String)

  /// There is none if both are the same.
  init?(from old: String?, to new: String?) {
    switch (old, new) {
    case (nil, let new?): self = .added(new)
    case (let old?, nil): self = .removed(old)
    case (let old?, let new?) where old != new: self = .changed(old: old, new: new)
    default: return nil
    }
  }
}

extension [ListedChange] {
  func section(_ title: String) -> [String] {
    guard !isEmpty else { return [] }

    let lines: [String] = flatMap { change -> [String] in
      switch change {
      case .added(let new): ["  + \(new)"]
      case .removed(let old): ["  - \(old)"]
      case .changed(let old, let new): ["  ~ \(old)", "    is now \(new)"]
      }
    }
    return ["\(title):"] + lines + [""]
  }

  var json: JSON {
    var added: [String] = []
    var removed: [String] = []
    var changed: [JSON] = []
    for change in self {
      switch change {
      case .added(let new): added.append(new)
      case .removed(let old): removed.append(old)
      case .changed(let old, let new):
        changed.append(JSON(["old": .string(old), "new": .string(new)]))
      }
    }
    return JSON([
      "added": .strings(added),
      "removed": .strings(removed),
      "changed": .array(changed),
    ])
  }
}
