import App
import FSMCheck

let signup = ReducerAdapter("Signup", initial: Screen.root, events: Tap.allCases) { next($0, $1) }
await AdapterHost.serve([signup])
