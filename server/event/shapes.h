/* Whether a step is JSON of just the shape that web/src/event/protocol.ts gives it. Once it has passed,
 * SQLite and a browser read the same from it, and all its text is UTF-8. */
#ifndef PODIUM_SERVER_SHAPES_H
#define PODIUM_SERVER_SHAPES_H

#include "data/sql.h"

typedef struct {
  char text[120];
} ShapeFault;

/* The step is the Sql's `text`. The fault is "" where there is none. */
ShapeFault shape_check_step(Sql *sql);

#endif
