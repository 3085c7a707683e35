/* The routes of events. web/src/event/protocol.ts has what each takes and gives. */
#ifndef PODIUM_SERVER_HANDLERS_H
#define PODIUM_SERVER_HANDLERS_H

#include "server.h"

/* ---- steps.c ---- */

Handler post_step, delete_event;

/* ---- views.c ---- */

Handler list_events, get_log, get_keys, get_export, get_judge_view, watch_board, get_feedback;

#endif
