/* What the WebAssembly module offers. Each call frees the strings that it is given, and traps where memory
 * runs out. */
#ifndef PODIUM_WASM_ENGINE_H
#define PODIUM_WASM_ENGINE_H

#include <podium.h>

void engine_start(void);

/* Room for a file's bytes. NULL for a file past the limit, which engine_put then refuses. */
void *engine_room(size_t size);

/* These two return a ReplyKind. The reply lasts until the next. */
int engine_put(char *id, void *bytes, size_t size);
int engine_ask(char *request, podium_progress_fn *progress);
const char *engine_reply(void);
size_t engine_reply_size(void);

void engine_drop(char *id);

#endif
