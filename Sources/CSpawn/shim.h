#include <spawn.h>

// The C library has this, but on Linux declares it only under _GNU_SOURCE, which Swift does not set.
#ifdef __linux__
int posix_spawn_file_actions_addchdir_np(posix_spawn_file_actions_t *actions, const char *path);
#endif
