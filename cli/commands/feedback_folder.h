/* A folder of feedback. Its pages are replaced as a whole, so that none is left from an entry that has been
 * renamed or withdrawn. No other file in it is touched. */
#ifndef PODIUM_CLI_COMMANDS_FEEDBACK_FOLDER_H
#define PODIUM_CLI_COMMANDS_FEEDBACK_FOLDER_H

#include <podium.h>

/* Refuses a folder with web pages of another kind, since one of them might be overwritten. It need not exist
 * yet. */
podium_status feedback_folder_check(const char *path);

podium_status feedback_folder_write(const char *path, const podium_standings *standings, podium_error *error);

#endif
