/* Replies, and the diagnostics in them. */
#ifndef PODIUM_APP_REPLY_H
#define PODIUM_APP_REPLY_H

#include "bytes.h"
#include "workbench.h"

/* Takes the bytes. Where they have failed, the reply is a failure that says why. */
Reply reply_of(ReplyKind kind, Bytes *bytes);

Reply reply_of_diagnostic(const podium_diagnostic *diagnostic);
Reply reply_of_error(const podium_error *error);
Reply reply_no_memory(void);

/* An error that is in no file. */
podium_diagnostic diagnostic_saying(const char *code, const char *message, const char *advice);

void diagnostic_write(Bytes *out, const podium_diagnostic *diagnostic);

#endif
