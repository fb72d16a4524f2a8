#if __has_include(<graphviz/gvc.h>)
#include <graphviz/gvc.h>
#elif defined(__APPLE__)
#error "the fsmcheck command cannot find Graphviz. Run: brew install graphviz; export CPATH=$(brew --prefix)/include LIBRARY_PATH=$(brew --prefix)/lib"
#else
#error "the fsmcheck command cannot find Graphviz. Install libgraphviz-dev, or set CPATH and LIBRARY_PATH to its include and lib folders"
#endif

// Swift cannot reach these through cgraph's macros and bit fields.
static inline unsigned long fsmcheck_sequence(void *object) { return AGSEQ(object); }
static inline Agnode_t *fsmcheck_head(Agedge_t *edge) { return aghead(edge); }
static inline Agnode_t *fsmcheck_tail(Agedge_t *edge) { return agtail(edge); }

/// A node with no label shows its name. Only gvContext says so, and without it such a node could not
/// be told from one whose label is empty.
static inline void fsmcheck_label_nodes_by_name(void) { agattr(NULL, AGNODE, (char *)"label", (char *)"\\N"); }
