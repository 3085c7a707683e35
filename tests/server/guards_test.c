/* Whom the server lets in, and how much it takes from them. */
#include "server/client.h"

#include <bounds.h>
#include <http/rates.h>
#include <poll.h>

static void test_the_page_holds_no_secret_and_is_fenced_in(void **state) {
  Running *server = serve(state, OPTIONS(NULL));
  Heard page = expect(begin_plainly(server, "GET /", "Host: localhost\r\n"), 200, "text/html");
  assert_null(strstr(page.text, server->key));
  assert_has(page.text, "Content-Security-Policy: default-src 'none'; script-src 'sha256-");
  assert_has(page.text, "frame-ancestors 'none'");
  assert_has(page.text, "Referrer-Policy: no-referrer");
  expect(begin(server, "GET /index.html", ""), 404, "not-found");
  expect(begin(server, "DELETE /api/files/a", ""), 404, "not-found");
}

static void test_every_route_needs_the_key(void **state) {
  const char *const routes[] = {"PUT /api/files/" ID, "DELETE /api/files/" ID, "POST /api/ask/" CALL,
                                "GET /api/ask/" CALL, "DELETE /api/ask/" CALL, "POST /api/link"};
  Running near = *serve(state, OPTIONS(NULL));
  near.key[31] = near.key[31] == '0' ? '1' : '0';
  Running cut = near;
  cut.key[31] = '\0';
  for (size_t i = 0; i < sizeof routes / sizeof *routes; i++) {
    expect(begin_plainly(&near, routes[i], "Host: localhost\r\n"), 401, "bad-link");
    expect(begin(&near, routes[i], ""), 401, "bad-link");
    expect(begin(&cut, routes[i], ""), 401, "bad-link");
  }
}

static void test_only_its_own_names_are_served(void **state) {
  Running *server = serve(state, OPTIONS("--host", "scores.example"));
  assert_has(server->said, "https://scores.example/#key=");
  expect(
      begin_plainly(server, "GET /", "Host: Scores.example:8443\r\nOrigin: https://scores.example:8443\r\n"),
      200, "html");
  const char *const others[] = {
      "Host: other.example\r\n",          "Host: localhost.example\r\n", "Host: 127.0.0.1.example:80\r\n",
      "Host: localhost:80@a.example\r\n", "Host: 192.0.2.1\r\n",         "Host: \r\n"};
  for (size_t i = 0; i < sizeof others / sizeof *others; i++)
    expect(begin_plainly(server, "GET /", others[i]), 403, "unknown-host");
}

static void test_other_sites_may_only_link_to_the_page(void **state) {
  static const char VISIT[] = "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n";
  Running *server = serve(state, OPTIONS(NULL));
  const char *const others[] = {"Origin: http://other.example\r\n", "Origin: null\r\n",
                                "Origin: http://127.0.0.1:1\r\n", "Sec-Fetch-Site: same-site\r\n", VISIT};
  for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
    expect(begin_with(server, "POST /api/link", others[i]), 403, "other-site");
    expect(begin_with(server, "OPTIONS /api/link", others[i]), 403, "other-site");
  }
  expect(begin_with(server, "GET /", "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: iframe\r\n"), 403,
         "other-site");
  expect(begin_with(server, "GET /", VISIT), 200, "html");
}

static void test_bodies_are_refused_before_they_are_sent(void **state) {
  Running *server = serve(state, OPTIONS(NULL));
  expect(begin_sized(server, "PUT /api/files/" ID, FILE_BYTES + 1), 413, "256 MiB");
  expect(begin_sized(server, "POST /api/ask/" CALL, REQUEST_BYTES + 1), 413, "2 MiB");
  expect(begin_sized(server, "POST /api/link", 1), 413, "request-too-large");
  expect(begin_with(server, "PUT /api/files/" ID, "Transfer-Encoding: chunked\r\n"), 411, "Content-Length");

  int uploads[ARRIVING_BYTES / FILE_BYTES];
  char headers[80];
  snprintf(headers, sizeof headers, "Expect: 100-continue\r\nContent-Length: %d\r\n", FILE_BYTES);
  for (size_t i = 0; i < sizeof uploads / sizeof *uploads; i++) {
    uploads[i] = begin_with(server, "PUT /api/files/" ID, headers);
    char line[sizeof "HTTP/1.1 100"] = "";
    (void)recv(uploads[i], line, sizeof line - 1, MSG_WAITALL);
    assert_string_equal(line, "HTTP/1.1 100");
  }
  expect(begin_sized(server, "PUT /api/files/" ID, FILE_BYTES), 503, "busy");
  for (size_t i = 0; i < sizeof uploads / sizeof *uploads; i++) close(uploads[i]);
}

static void test_a_flood_is_refused_and_the_link_still_works(void **state) {
  Running *server = serve(state, OPTIONS(NULL));
  Heard heard = {.status = 401};
  while (heard.status == 401) heard = hear(begin_plainly(server, "POST /api/link", "Host: localhost\r\n"));
  assert_int_equal(heard.status, 429);
  assert_has(heard.text, "too-many-requests");
  expect(begin(server, "DELETE /api/files/" ID, ""), 200, "{}");
}

static void test_an_allowance_comes_back_at_its_rate(void **state) {
  (void)state;
  static Rates rates;
  const Holder judge = {.role = ROLE_JUDGE, .id = "a"};
  for (size_t i = 0; i <= 200; i++) assert_int_equal(rates_admit(&rates, &judge, "::1", 5000), i < 200);
  assert_true(rates_admit(&rates, &(Holder){.role = ROLE_JUDGE, .id = "b"}, "::1", 5000));
  for (size_t i = 0; i <= 20; i++) assert_int_equal(rates_admit(&rates, &judge, "::1", 6000), i < 20);
}

/* The slow client is never silent, so only its deadline can end it. */
static void test_surplus_idle_and_slow_connections_are_closed(void **state) {
  Running *server = serve(state, OPTIONS(NULL));
  int connections[IDLE_FROM_AN_ADDRESS];
  for (size_t i = 0; i < IDLE_FROM_AN_ADDRESS; i++) connections[i] = connect_to(server);
  assert_int_equal(hear(begin(server, "GET /", "")).status, 0);
  say(connections[0], "GET / HTTP/1.1\r\nSlow: ");
  while (poll(&(struct pollfd){connections[0], POLLIN, 0}, 1, 500) == 0) say(connections[0], "a");
  for (size_t i = 0; i < IDLE_FROM_AN_ADDRESS; i++) assert_int_equal(hear(connections[i]).status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(test_the_page_holds_no_secret_and_is_fenced_in),
      TEST(test_every_route_needs_the_key),
      TEST(test_only_its_own_names_are_served),
      TEST(test_other_sites_may_only_link_to_the_page),
      TEST(test_bodies_are_refused_before_they_are_sent),
      TEST(test_a_flood_is_refused_and_the_link_still_works),
      TEST(test_an_allowance_comes_back_at_its_rate),
      TEST(test_surplus_idle_and_slow_connections_are_closed),
  };
  alarm(600);
  return cmocka_run_group_tests(tests, NULL, NULL);
}
