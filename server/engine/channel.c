#include "engine/channel.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

/* Room for the descriptor that goes beside a message. */
typedef struct {
  _Alignas(struct cmsghdr) char bytes[CMSG_SPACE(sizeof(int))];
} Enclosure;

bool channel_send(int channel, Message message) {
  Enclosure enclosure = {{0}};
  struct iovec part = {&message, sizeof message};
  struct msghdr packet = {.msg_iov = &part, .msg_iovlen = 1};
  if (message.blob.fd >= 0) {
    packet.msg_control = enclosure.bytes;
    packet.msg_controllen = sizeof enclosure.bytes;
    struct cmsghdr *header = CMSG_FIRSTHDR(&packet);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &message.blob.fd, sizeof(int));
  }
  ssize_t sent = 0;
  do sent = sendmsg(channel, &packet, MSG_NOSIGNAL);
  while (sent < 0 && errno == EINTR);
  return sent == sizeof message;
}

bool channel_receive(int channel, Message *message) {
  Enclosure enclosure = {{0}};
  struct iovec part = {message, sizeof *message};
  struct msghdr packet = {.msg_iov = &part,
                          .msg_iovlen = 1,
                          .msg_control = enclosure.bytes,
                          .msg_controllen = sizeof enclosure.bytes};
  ssize_t size = 0;
  do size = recvmsg(channel, &packet, MSG_CMSG_CLOEXEC);
  while (size < 0 && errno == EINTR);
  if (size != sizeof *message) return false;
  const struct cmsghdr *header = CMSG_FIRSTHDR(&packet);
  message->blob.fd = -1;
  if (header) memcpy(&message->blob.fd, CMSG_DATA(header), sizeof(int));
  return !(packet.msg_flags & MSG_CTRUNC);
}
