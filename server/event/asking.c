#include "event/asking.h"

#include <sodium.h>

static Blob blob_of(const Bytes *bytes) {
  Blob blob = blob_new();
  if (bytes->has_failed || !blob_add(&blob, bytes->bytes, bytes->size)) blob_close(&blob);
  return blob;
}

static bool put(Store *store, const Bytes *file, char id[ID_DIGITS + 1]) {
  unsigned char bytes[ID_DIGITS / 2];
  randombytes_buf(bytes, sizeof bytes);
  sodium_bin2hex(id, ID_DIGITS + 1, bytes, sizeof bytes);
  Blob blob = blob_of(file);
  if (blob.fd >= 0) store_put(store, id, blob);
  return blob.fd >= 0;
}

static AskEnding take_reply(Message *message, Bytes *reply) {
  void *bytes = blob_map(message->blob);
  bool ok = bytes && bytes_write(reply, bytes, message->blob.size);
  blob_unmap(bytes, message->blob.size);
  blob_close(&message->blob);
  return !ok ? ASK_LOST : message->reply == REPLY_FAILURE ? ASK_REFUSED : ASK_ANSWERED;
}

AskEnding ask_about_export(const Export *export, const char *ask, Engine *engine, Call *call, Bytes *reply) {
  char sheet[ID_DIGITS + 1] = "";
  char roster[ID_DIGITS + 1] = "";
  bool ok = put(engine->store, &export->sheet, sheet) && put(engine->store, &export->roster, roster);
  Bytes json = {0};
  bytes_json(&json,
             "{'ask':%s,'job':{'rules':%s,'sheets':[{'id':%s,'name':%s}],'tables':[{'id':%s,'name':%s}]}}",
             ask, export->rules.bytes, sheet, SHEET_NAME, roster, ROSTER_NAME);
  Blob request = blob_of(&json);
  Message message;
  ok = ok && request.fd >= 0 && engine_ask(engine, call, request, &message) == ANSWERED;
  blob_close(&request);
  bytes_free(&json);
  store_drop(engine->store, sheet);
  store_drop(engine->store, roster);
  return ok ? take_reply(&message, reply) : ASK_LOST;
}
