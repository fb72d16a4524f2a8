#include <graphviz/gvc.h>

// Swift cannot reach these through cgraph's macros and bit fields.
static inline unsigned long fsmcheck_sequence(void *object) { return AGSEQ(object); }
static inline Agnode_t *fsmcheck_head(Agedge_t *edge) { return aghead(edge); }
static inline Agnode_t *fsmcheck_tail(Agedge_t *edge) { return agtail(edge); }
