/// Thrown when a search cannot tell whether there is a solution.
struct Undecided: Error {}
