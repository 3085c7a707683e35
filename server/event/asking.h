/* Putting an event's files to a worker, where slow or broken rules cannot harm the server. */
#ifndef PODIUM_SERVER_ASKING_H
#define PODIUM_SERVER_ASKING_H

#include "engine/engine.h"
#include "event/export.h"

#define SHEET_NAME "marks.csv"
#define ROSTER_NAME "entries.csv"

typedef enum { ASK_ANSWERED, ASK_REFUSED, ASK_LOST } AskEnding;

/* `ask` is one of app/event_answers.c's requests. Its JSON is added to `reply`, and for a refusal is a
 * Failure. */
AskEnding ask_about_export(const Export *export, const char *ask, Engine *engine, Call *call, Bytes *reply);

#endif
