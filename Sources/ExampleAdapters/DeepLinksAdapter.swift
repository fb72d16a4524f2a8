import Examples
import FSMCheck

package func deepLinksAdapter(_ router: LinkRouter = LinkRouter()) -> some RuleAdapter {
  FunctionAdapter("DeepLinks") { input in
    let query: [String: String?] = try ["song": input.song, "q": input.query]
    let link = try Link(host: input.host, path: input.path, query: query.compactMapValues { $0 })
    return router.route(link)
  }
}
