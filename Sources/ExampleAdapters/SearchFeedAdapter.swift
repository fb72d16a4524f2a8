import Examples
import FSMCheck

package func searchFeedAdapter(
  _ reducer: @escaping SearchFeed.Reducer = SearchFeed.reduce
) -> some MachineAdapter {
  let response = SearchFeed.Event.response(results: ["a"])
  // The stand-in server answers "cached" at once. For other queries, the spec says when it does.
  let fetch: SearchFeed.Fetch = { query in query == "cached" ? response : nil }

  return ObjectAdapter(
    "SearchFeed",
    events: [.search(query: "swift"), .cancel, .retry, response, .failure],
    make: { SearchFeed(reducer: reducer, fetch: fetch) },
    send: { feed, event in await feed.send(event) },
    state: { feed in await feed.state }
  )
  .event("search") { arguments in .search(query: try arguments.query) }
  .settle { feed in await feed.quiescence() }
  .tearDown { feed in await feed.close() }
}
