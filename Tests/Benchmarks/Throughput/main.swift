import ExampleAdapters
import FSMRunner
import Foundation

// Prints how many events a second the runner sends to the Signup adapter in process, as `assertConforms` does.
var options = CheckOptions()
(options.budget, options.walkEvents) = (20_000_000, 5_000_000)
let start = ContinuousClock.now
let result = await CheckRun.inProcess([signupAdapter()], SpecSet(paths: [CommandLine.arguments[1]]), options: options)
precondition(result.verdict == .passed)
print(Int(Double(result.subjects[0].evidence.eventsSent) / (start.duration(to: .now) / .seconds(1))))
