import ExampleAdapters
import FSMCheck

await AdapterHost.serve(exampleAdapters())
