/* Addresses of IPv4 and IPv6: listening on one, and telling people where the server is. */
#ifndef PODIUM_SERVER_ADDRESS_H
#define PODIUM_SERVER_ADDRESS_H

#include <ifaddrs.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdio.h>

typedef union {
  struct sockaddr any;
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
} Address;

/* As a URL has it, without the port: 127.0.0.1 or [::1]. */
typedef struct {
  char text[INET6_ADDRSTRLEN + 2];
} AddressName;

/* Reads an address in digits, or "localhost". It looks up no name. */
bool address_read(Address *address, const char *text, uint16_t port);

AddressName address_name(const Address *address);

/* Returns a socket that listens, or complains and returns -1. A port of 0 becomes the one that was picked. */
int address_listen(Address *address);

/* Such as http://192.168.1.20:7636. */
typedef struct {
  char text[sizeof(AddressName) + sizeof "http://:65535"];
} Origin;

enum { MOST_ORIGINS = 32 };

/* Finds where phones can reach a server that listens on `address`, and returns how many places there are. */
size_t address_for_phones(const Address *address, const struct ifaddrs *interfaces,
                          Origin origins[MOST_ORIGINS]);

/* Prints the link for this machine, and unless the address is a loopback one, those for phones. */
void address_print_links(FILE *out, const Address *address, const struct ifaddrs *interfaces,
                         const char *key);

#endif
