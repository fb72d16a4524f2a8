// swift-tools-version: 6.2
import PackageDescription

/// Async functions stay on their caller's actor, so that a run on the main actor never hops off it.
let settings: [SwiftSetting] = [.enableUpcomingFeature("NonisolatedNonsendingByDefault")]

func library(_ name: String, _ dependencies: [Target.Dependency] = []) -> Target {
  .target(name: name, dependencies: dependencies, swiftSettings: settings)
}

let package = Package(
  name: "fsmcheck",
  platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16), .watchOS(.v9), .visionOS(.v1)],
  products: [
    .library(name: "FSMCheck", targets: ["FSMCheck"]),
    .library(name: "FSMCheckTesting", targets: ["FSMCheckTesting"]),
    .executable(name: "fsmcheck", targets: ["FSMCheckMain"]),
    .plugin(name: "FSMCheckPlugin", targets: ["FSMCheckPlugin"]),
  ],
  targets: [
    library("FSMModel"),
    library("FSMLanguage", ["FSMModel"]),
    library("FSMFormats", ["FSMModel", "FSMLanguage"]),
    library("FSMAnalysis", ["FSMModel"]),
    library("FSMCheck", ["FSMModel"]),
    library("FSMRunner", ["FSMModel", "FSMLanguage", "FSMFormats", "FSMAnalysis", "FSMCheck"]),
    library("FSMReports", ["FSMRunner"]),
    library("FSMCheckTesting", ["FSMCheck", "FSMRunner", "FSMReports"]),
    .systemLibrary(name: "CGraphviz"),
    library("FSMGraphviz", ["FSMModel", "FSMFormats", "CGraphviz"]),
    library("FSMCheckCLI", ["FSMRunner", "FSMReports", "FSMGraphviz"]),
    .executableTarget(name: "FSMCheckMain", dependencies: ["FSMCheckCLI"]),
    .plugin(
      name: "FSMCheckPlugin",
      capability: .command(
        intent: .custom(
          verb: "fsmcheck", description: "Check the package's specs against its adapter host")),
      dependencies: ["FSMCheckMain"], path: "Sources/FSMCheckPlugin"),

    .target(name: "Examples"),
    .target(name: "ExampleAdapters", dependencies: ["Examples", "FSMCheck"]),
    .executableTarget(
      name: "example-host", dependencies: ["ExampleAdapters"], path: "Sources/ExampleHost"),

    .executableTarget(
      name: "faulty-host", dependencies: ["ExampleAdapters"], path: "Tests/FaultyHost"),
    .executableTarget(
      name: "throughput", dependencies: ["FSMCheck", "FSMRunner"],
      path: "Tests/Benchmarks/Throughput"),
    .testTarget(
      name: "FSMCheckTests",
      dependencies: [
        "FSMCheckTesting", "FSMGraphviz", "ExampleAdapters", "FSMCheckMain", "example-host",
        "faulty-host",
      ],
      swiftSettings: settings),
  ]
)
