// swift-tools-version: 6.2
import PackageDescription

// A package that uses fsmcheck as anyone else's would. `run`, beside this file, checks it.
let adapters = Target.Dependency.product(name: "FSMCheck", package: "fsmcheck")
let testing = Target.Dependency.product(name: "FSMCheckTesting", package: "fsmcheck")
let simulation = Target.Dependency.product(name: "FSMCheckSimulation", package: "fsmcheck")

let package = Package(
  name: "Downstream",
  platforms: [.macOS(.v13)],
  dependencies: [.package(name: "fsmcheck", path: "../..")],
  targets: [
    .target(name: "App"),
    .executableTarget(name: "SpecHost", dependencies: ["App", adapters]),
    .executableTarget(
      name: "Shop",
      exclude: ["parcel.mmd"],
      plugins: [.plugin(name: "FSMCheckStates", package: "fsmcheck")]
    ),
    .target(name: "AccountApp", plugins: [.plugin(name: "FSMCheckStates", package: "fsmcheck")]),
    .testTarget(name: "AccountTests", dependencies: ["AccountApp", testing, simulation]),
    .testTarget(
      name: "RightTests",
      dependencies: ["App", testing],
      resources: [.copy("bundled.fsm")]
    ),
    .testTarget(name: "WrongTests", dependencies: ["App", testing]),
    .testTarget(
      name: "SimulationTests",
      dependencies: [testing, simulation],
      exclude: ["toast.fsm"],
      swiftSettings: [.enableUpcomingFeature("MemberImportVisibility")]
    ),
    .testTarget(
      name: "MainActorTests",
      dependencies: [testing],
      swiftSettings: [
        .defaultIsolation(MainActor.self),
        .enableUpcomingFeature("MemberImportVisibility"),
      ]
    ),
  ]
)
