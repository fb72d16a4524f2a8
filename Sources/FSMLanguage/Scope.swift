/// The scope of a statement in a machine's own block. A scope is the index of the state whose
/// block it is, and the machine itself comes first among its states.
let outermostScope: Int = 0
