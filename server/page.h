/* The front end, which is one page that is built into the program. */
#ifndef PODIUM_SERVER_PAGE_H
#define PODIUM_SERVER_PAGE_H

/* Both end in NUL. The policy lets the page run its one script, and talk to this server alone. */
extern const char page_html[], page_policy[];

#endif
