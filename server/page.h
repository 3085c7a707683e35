/* The front end, which is two pages that are built into the program: the organiser's, and one for judges,
 * boards and entrants. */
#ifndef PODIUM_SERVER_PAGE_H
#define PODIUM_SERVER_PAGE_H

/* All end in NUL. A policy lets its page run its one script, and talk to this server alone. */
extern const char organiser_page[], organiser_policy[], guest_page[], guest_policy[];

#endif
