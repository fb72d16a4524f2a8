/// The colours that say nothing about coverage, or the kind of a change.
enum NeutralColor {
  static let text: String = "#1b2129"
  static let softText: String = "#39414b"
  static let link: String = "#7a838e"
  static let clusterFill: String = "#fafbfc"
  static let noteFill: String = "#eceff2"
  static let faintText: String = "#6b7480"
  static let highlight: String = "#fff27a"
  static let labelFill: String = "#f6f7f9"
  static let rule: String = "#d5dae0"
}
