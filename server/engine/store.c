#include "engine/store.h"

#include "bounds.h"

#include <string.h>

bool store_reserve(Store *store, size_t size) {
  pthread_mutex_lock(&store->lock);
  bool fits = size <= ARRIVING_BYTES - store->arriving_bytes;
  if (fits) store->arriving_bytes += size;
  pthread_mutex_unlock(&store->lock);
  return fits;
}

void store_release(Store *store, size_t size) {
  pthread_mutex_lock(&store->lock);
  store->arriving_bytes -= size;
  pthread_mutex_unlock(&store->lock);
}

static void empty_slot(Store *store, size_t slot) {
  store->bytes -= store->blobs[slot].size;
  blob_close(&store->blobs[slot]);
  store->labels[slot] = (FileLabel){0};
}

static void drop(Store *store, const char *id) {
  for (size_t slot = 0; slot < MOST_FILES; slot++)
    if (store->labels[slot].serial > 0 && strcmp(store->labels[slot].id, id) == 0) empty_slot(store, slot);
}

/* Returns an empty slot. */
static size_t make_room(Store *store, size_t size) {
  for (;;) {
    size_t empty = MOST_FILES;
    size_t oldest = MOST_FILES;
    for (size_t slot = 0; slot < MOST_FILES; slot++) {
      uint64_t serial = store->labels[slot].serial;
      if (serial == 0) empty = slot;
      if (serial > 0 && (oldest == MOST_FILES || serial < store->labels[oldest].serial)) oldest = slot;
    }
    if (oldest == MOST_FILES || (empty < MOST_FILES && size <= STORED_BYTES - store->bytes)) return empty;
    empty_slot(store, oldest);
  }
}

void store_put(Store *store, const char *id, Blob blob) {
  pthread_mutex_lock(&store->lock);
  drop(store, id);
  size_t slot = make_room(store, blob.size);
  store->labels[slot].serial = ++store->last_serial;
  memcpy(store->labels[slot].id, id, ID_DIGITS);
  store->blobs[slot] = blob;
  store->bytes += blob.size;
  pthread_mutex_unlock(&store->lock);
}

void store_drop(Store *store, const char *id) {
  pthread_mutex_lock(&store->lock);
  drop(store, id);
  pthread_mutex_unlock(&store->lock);
}

static bool send_file(int channel, MessageKind kind, const FileLabel *label, Blob blob) {
  Message message = {.kind = kind, .blob = blob};
  memcpy(message.id, label->id, sizeof message.id);
  return label->serial == 0 || channel_send(channel, message);
}

/* All that is dropped goes first, since an id may have moved to another slot. */
bool store_tell(Store *store, int channel, FileLabel *known) {
  bool ok = true;
  pthread_mutex_lock(&store->lock);
  for (size_t slot = 0; ok && slot < MOST_FILES; slot++)
    if (known[slot].serial != store->labels[slot].serial)
      ok = send_file(channel, MESSAGE_DROP, &known[slot], NO_BLOB);
  for (size_t slot = 0; ok && slot < MOST_FILES; slot++) {
    if (known[slot].serial != store->labels[slot].serial)
      ok = send_file(channel, MESSAGE_PUT, &store->labels[slot], store->blobs[slot]);
    known[slot] = store->labels[slot];
  }
  pthread_mutex_unlock(&store->lock);
  return ok;
}
