import Examples
import FSMCheck

package func navigatorAdapter(
  _ handle: @escaping (inout Navigator, Navigator.Intent) -> Void = { $0.handle($1) }
) -> ReducerAdapter<Navigator, Navigator.Intent> {
  let routes: [Navigator.Route] = [.product(id: 1), .reviews, .checkout]
  let intents: [Navigator.Intent] = routes.map(Navigator.Intent.push) + [.back, .openLink(id: 1)]
  return ReducerAdapter("Navigator", initial: Navigator(), events: intents, reduceInto: handle)
}
