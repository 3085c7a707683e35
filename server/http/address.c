#include "http/address.h"

#include "complain.h"

#include <arpa/inet.h>
#include <errno.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

static bool is_v4(const Address *address) { return address->any.sa_family == AF_INET; }

static unsigned port_of(const Address *address) {
  return ntohs(is_v4(address) ? address->v4.sin_port : address->v6.sin6_port);
}

static bool is_loopback(const Address *address) {
  return is_v4(address) ? ntohl(address->v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET
                        : IN6_IS_ADDR_LOOPBACK(&address->v6.sin6_addr);
}

static bool is_every(const Address *address) {
  return is_v4(address) ? address->v4.sin_addr.s_addr == INADDR_ANY
                        : IN6_IS_ADDR_UNSPECIFIED(&address->v6.sin6_addr);
}

bool address_read(Address *address, const char *text, uint16_t port) {
  *address = (Address){.v4 = {.sin_family = AF_INET, .sin_port = htons(port)}};
  if (inet_pton(AF_INET, strcmp(text, "localhost") == 0 ? "127.0.0.1" : text, &address->v4.sin_addr) == 1)
    return true;
  *address = (Address){.v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port)}};
  return inet_pton(AF_INET6, text, &address->v6.sin6_addr) == 1;
}

AddressName address_name(const Address *address) {
  char digits[INET6_ADDRSTRLEN] = "";
  (void)inet_ntop(address->any.sa_family,
                  is_v4(address) ? (const void *)&address->v4.sin_addr : (const void *)&address->v6.sin6_addr,
                  digits, sizeof digits);
  AddressName name;
  snprintf(name.text, sizeof name.text, is_v4(address) ? "%s" : "[%s]", digits);
  return name;
}

static void complain_of_listening(const Address *address) {
  if (errno == EADDRINUSE)
    complain("port %u is in use; end the program that has it, or choose another with --port",
             port_of(address));
  else if (errno == EADDRNOTAVAIL)
    complain("%s is not an address of this machine; --listen 0.0.0.0 takes all that it has",
             address_name(address).text);
  else if (errno == EACCES)
    complain("port %u is kept for the system; choose one above 1023 with --port", port_of(address));
  else
    complain("cannot listen on port %u: %s", port_of(address), strerror(errno));
}

int address_listen(Address *address) {
  const int on = 1;
  socklen_t size = is_v4(address) ? sizeof address->v4 : sizeof address->v6;
  int listener = socket(address->any.sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  /* Each connection inherits TCP_NODELAY, so the end of a reply never waits for an acknowledgement. */
  if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
      setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
      (is_v4(address) || setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &on, sizeof on) == 0) &&
      bind(listener, &address->any, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
      getsockname(listener, &address->any, &size) == 0)
    return listener;
  complain_of_listening(address);
  if (listener >= 0) close(listener);
  return -1;
}

static bool reaches_phones(const struct ifaddrs *interface, const Address *listening) {
  const Address *address = (const Address *)interface->ifa_addr;
  return address && interface->ifa_addr->sa_family == listening->any.sa_family &&
         (interface->ifa_flags & IFF_UP) && !is_loopback(address) &&
         (is_v4(address) || !IN6_IS_ADDR_LINKLOCAL(&address->v6.sin6_addr));
}

static Origin origin_of(const Address *address, unsigned port) {
  Origin origin;
  snprintf(origin.text, sizeof origin.text, "http://%s:%u", address_name(address).text, port);
  return origin;
}

size_t address_for_phones(const Address *address, const struct ifaddrs *interfaces,
                          Origin origins[MOST_ORIGINS]) {
  size_t count = 0;
  if (!is_loopback(address) && !is_every(address)) origins[count++] = origin_of(address, port_of(address));
  for (const struct ifaddrs *at = interfaces; is_every(address) && at && count < MOST_ORIGINS;
       at = at->ifa_next)
    if (reaches_phones(at, address))
      origins[count++] = origin_of((const Address *)at->ifa_addr, port_of(address));
  return count;
}

void address_print_links(FILE *out, const Address *address, const struct ifaddrs *interfaces,
                         const char *key) {
  unsigned port = port_of(address);
  AddressName name = address_name(address);
  const char *here = !is_every(address) ? name.text : is_v4(address) ? "127.0.0.1" : "[::1]";
  fprintf(out, "Open this link, and keep it to yourself:\n  http://%s:%u/#key=%s\n", here, port, key);
  if (is_loopback(address)) return;
  if (!is_every(address)) fputs("It also works on a phone on the same network.\n", out);
  Origin origins[MOST_ORIGINS];
  size_t count = is_every(address) ? address_for_phones(address, interfaces, origins) : 0;
  if (count > 0) fputs("On a phone on the same network:\n", out);
  for (size_t i = 0; i < count; i++) fprintf(out, "  %s/#key=%s\n", origins[i].text, key);
  fputs("Plain HTTP can be read on its way, so use a network that you trust.\n", out);
}
