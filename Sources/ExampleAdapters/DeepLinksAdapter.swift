import Examples
import FSMCheck

package func deepLinksAdapter(_ router: LinkRouter = LinkRouter()) -> some RuleAdapter {
  FunctionAdapter("DeepLinks") { input in
    let query: [String: String?] = try ["song": input.song, "q": input.query]
    return try router.route(
      Link(host: input.host, path: input.path, query: query.compactMapValues { $0 }))
  }
}
