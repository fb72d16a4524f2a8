// swift-tools-version: 6.2
import PackageDescription

/// Async functions stay on their caller's actor, so that a run on the main actor never hops off it.
let settings: [SwiftSetting] = [.enableUpcomingFeature("NonisolatedNonsendingByDefault")]

func library(_ name: String, imports dependencies: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: settings)
}

let libraries: [Target] = [
  library("FSMModel"),
  library("FSMLanguage", imports: ["FSMModel"]),
  library("FSMFormats", imports: ["FSMModel", "FSMLanguage"]),
  library("FSMAnalysis", imports: ["FSMModel"]),
  library("FSMCheck", imports: ["FSMModel"]),
  .target(name: "CSimulation"),
  library("FSMCheckSimulation", imports: ["FSMModel", "FSMCheck", "CSimulation"]),
  library(
    "FSMRunner",
    imports: ["FSMModel", "FSMLanguage", "FSMFormats", "FSMAnalysis", "FSMCheck"]
  ),
  library("FSMGeneration", imports: ["FSMModel", "FSMAnalysis", "FSMRunner"]),
  library("FSMReports", imports: ["FSMModel", "FSMFormats", "FSMAnalysis", "FSMRunner"]),
  library(
    "FSMCheckTesting",
    imports: [
      "FSMModel", "FSMLanguage", "FSMFormats", "FSMAnalysis", "FSMCheck", "FSMRunner", "FSMReports",
    ]
  ),
]

/// Only the command links Graphviz, so that the library products do not need it.
let command: [Target] = [
  .systemLibrary(name: "CGraphviz"),
  .systemLibrary(name: "CSpawn"),
  library("FSMGraphviz", imports: ["FSMModel", "FSMFormats", "CGraphviz"]),
  library(
    "FSMCheckCLI",
    imports: [
      "FSMModel", "FSMLanguage", "FSMFormats", "FSMAnalysis", "FSMCheck", "FSMRunner", "FSMReports",
      "FSMGeneration", "FSMGraphviz", "CSpawn",
    ]
  ),
  .executableTarget(name: "FSMCheckMain", dependencies: ["FSMCheckCLI"]),
  .plugin(
    name: "FSMCheckPlugin",
    capability: .command(
      intent: .custom(
        verb: "fsmcheck",
        description: "Check the package's specs against its adapter host"
      )
    ),
    dependencies: ["FSMCheckMain"],
    path: "Sources/FSMCheckPlugin"
  ),
]

/// The build-tool plugin has a tool of its own, so that it needs no Graphviz either.
let typedStates: [Target] = [
  .executableTarget(
    name: "FSMCheckGenerator",
    dependencies: ["FSMModel", "FSMRunner", "FSMReports", "FSMGeneration"]),
  .plugin(
    name: "FSMCheckStates", capability: .buildTool(), dependencies: ["FSMCheckGenerator"],
    path: "Sources/FSMCheckStates"),
]

/// These are built without `settings`, as a user's code would be.
let examples: [Target] = [
  .target(name: "Examples"),
  .target(name: "ExampleAdapters", dependencies: ["Examples", "FSMCheck", "FSMCheckSimulation"]),
  .executableTarget(
    name: "example-host",
    dependencies: ["ExampleAdapters", "FSMCheck"],
    path: "Sources/ExampleHost"
  ),
]

let tests: [Target] = [
  .executableTarget(
    name: "faulty-host",
    dependencies: ["Examples", "ExampleAdapters", "FSMCheck", "FSMCheckSimulation"],
    path: "Tests/FaultyHost"
  ),
  .executableTarget(
    name: "throughput",
    dependencies: ["FSMCheck", "FSMRunner"],
    path: "Tests/Benchmarks/Throughput"
  ),
  .executableTarget(
    name: "simulated-throughput",
    dependencies: ["FSMCheckSimulation", "FSMRunner"],
    path: "Tests/Benchmarks/SimulatedThroughput"
  ),
  .testTarget(
    name: "FSMCheckTests",
    dependencies: [
      "FSMModel", "FSMLanguage", "FSMFormats", "FSMAnalysis", "FSMCheck", "FSMRunner", "FSMReports",
      "FSMGeneration", "FSMCheckTesting", "FSMCheckSimulation", "FSMGraphviz", "FSMCheckCLI",
      "Examples", "ExampleAdapters",
      // The programs that the tests launch.
      "FSMCheckMain", "example-host", "faulty-host",
    ],
    swiftSettings: settings
  ),
]

let package = Package(
  name: "fsmcheck",
  platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9), .visionOS(.v1)],
  products: [
    .library(name: "FSMCheck", targets: ["FSMCheck"]),
    .library(name: "FSMCheckTesting", targets: ["FSMCheckTesting"]),
    .library(name: "FSMCheckSimulation", targets: ["FSMCheckSimulation"]),
    .executable(name: "fsmcheck", targets: ["FSMCheckMain"]),
    .plugin(name: "FSMCheckPlugin", targets: ["FSMCheckPlugin"]),
    .plugin(name: "FSMCheckStates", targets: ["FSMCheckStates"]),
  ],
  targets: libraries + command + typedStates + examples + tests
)
