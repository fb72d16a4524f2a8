import ExampleAdapters
import FSMCheck

await AdapterHost.serve([signupAdapter()])
