import Examples
import FSMCheck

/// The stand-in server answers "cached" at once. For other queries, the spec says when the answer comes.
package func searchFeedAdapter(_ reducer: @escaping SearchFeed.Reducer = SearchFeed.reduce)
  -> some MachineAdapter
{
  ObjectAdapter(
    "SearchFeed",
    events: [
      SearchFeed.Event.search(query: "swift"), .cancel, .retry, .response(results: ["a"]), .failure,
    ],
    make: { SearchFeed(reducer: reducer) { $0 == "cached" ? .response(results: ["a"]) : nil } },
    send: { await $0.send($1) }, state: { await $0.state }
  )
  .event("search") { .search(query: try $0.query) }
  .settle { await $0.quiescence() }
  .tearDown { await $0.close() }
}
