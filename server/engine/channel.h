/* The messages between the server and a worker, over a socket that keeps them whole. */
#ifndef PODIUM_SERVER_CHANNEL_H
#define PODIUM_SERVER_CHANNEL_H

#include "engine/blob.h"

#include <workbench.h>

typedef enum {
  MESSAGE_PUT,      /* To the worker, with a file and its id. */
  MESSAGE_DROP,     /* To the worker, with an id. */
  MESSAGE_ASK,      /* To the worker, with a request. */
  MESSAGE_PROGRESS, /* From the worker, any number of times before its reply. */
  MESSAGE_REPLY,
} MessageKind;

typedef struct {
  MessageKind kind;
  ReplyKind reply;
  char id[ID_DIGITS + 1];
  uint64_t done, total;
  Blob blob;
} Message;

/* The sender keeps its blob. */
bool channel_send(int channel, Message message);

/* The receiver closes the blob. False once the other end has gone. */
bool channel_receive(int channel, Message *message);

#endif
