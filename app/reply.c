#include "reply.h"

#include <stdlib.h>

static const char NO_MEMORY[] =
    "{\"diagnostics\":[{\"code\":\"no-memory\",\"severity\":\"error\",\"file\":\"\",\"tab\":\"\",\"line\":0,"
    "\"column\":0,\"endLine\":0,\"endColumn\":0,\"message\":\"memory has run out\",\"advice\":\"use a "
    "smaller "
    "sheet\",\"details\":\"\",\"cures\":[],\"facts\":{},\"lines\":[]}],\"unlisted\":0}";

Reply reply_no_memory(void) { return (Reply){REPLY_FAILURE, NO_MEMORY, sizeof NO_MEMORY - 1}; }

void reply_free(Reply reply) {
  if (reply.bytes != NO_MEMORY) free((char *)reply.bytes);
}

Reply reply_of(ReplyKind kind, Bytes *bytes) {
  if (bytes_write(bytes, "", 0)) {
    Reply reply = {kind, bytes->bytes, bytes->size};
    *bytes = (Bytes){.most = bytes->most};
    return reply;
  }
  bool is_past_limit = bytes->is_past_limit;
  bytes_free(bytes);
  return is_past_limit ? reply_failure("reply-too-large", "the result is too large for the app to hand over",
                                       "ask for fewer entries with `top`, or for CSV")
                       : reply_no_memory();
}

podium_diagnostic diagnostic_saying(const char *code, const char *message, const char *advice) {
  return (podium_diagnostic){
      .code = code, .file = "", .tab = "", .message = message, .advice = advice, .details = ""};
}

void diagnostic_write(Bytes *out, const podium_diagnostic *diagnostic) {
  bytes_json(out, "{'code':%s,'severity':%s,'file':%s,'tab':%s,", diagnostic->code,
             diagnostic->severity == PODIUM_ERROR ? "error" : "warning", diagnostic->file, diagnostic->tab);
  bytes_json(out, "'line':%u,'column':%u,'endLine':%u,'endColumn':%u,", diagnostic->line, diagnostic->column,
             diagnostic->end_line, diagnostic->end_column);
  bytes_json(out, "'message':%s,'advice':%s,'details':%s,'cures':[", diagnostic->message, diagnostic->advice,
             diagnostic->details);
  for (size_t i = 0; i < diagnostic->cure_count; i++) bytes_json(out, i ? ",%s" : "%s", diagnostic->cures[i]);
  bytes_json(out, "],'facts':{");
  for (size_t i = 0; i < diagnostic->fact_count; i++)
    bytes_json(out, i ? ",%s:%s" : "%s:%s", diagnostic->facts[i].name, diagnostic->facts[i].value);
  bytes_json(out, "},'lines':[");
  for (size_t i = 0; i < diagnostic->line_count; i++) bytes_json(out, i ? ",%u" : "%u", diagnostic->lines[i]);
  bytes_json(out, "]}");
}

Reply reply_of_diagnostic(const podium_diagnostic *diagnostic) {
  Bytes out = {0};
  bytes_json(&out, "{'diagnostics':[");
  diagnostic_write(&out, diagnostic);
  bytes_json(&out, "],'unlisted':0}");
  return reply_of(REPLY_FAILURE, &out);
}

Reply reply_failure(const char *code, const char *message, const char *advice) {
  podium_diagnostic diagnostic = diagnostic_saying(code, message, advice);
  return reply_of_diagnostic(&diagnostic);
}

Reply reply_of_error(const podium_error *error) {
  Bytes out = {0};
  const podium_diagnostic *diagnostic = NULL;
  bytes_json(&out, "{'diagnostics':[");
  for (size_t i = 0; (diagnostic = podium_error_diagnostic(error, i)); i++) {
    bytes_json_item(&out, i);
    diagnostic_write(&out, diagnostic);
  }
  bytes_json(&out, "],'unlisted':%u}", podium_error_unlisted_count(error));
  return reply_of(REPLY_FAILURE, &out);
}
