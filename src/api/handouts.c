#include "api/objects.h"
#include "pages/certificates.h"
#include "pages/feedback/feedback_files.h"

bool podium_write_certificates(const podium_standings *standings, bool for_all, podium_write_fn *write,
                               void *context, podium_error *error) {
  if (for_all && !standings->has_every_entry)
    return error_refuse(
        error, "`top` may have cut some entries off; set the tally's option `every-entry` before reading");
  Diagnostics diagnostics = {0};
  Destination destination = {write, context, .diagnostics = &diagnostics};
  return error_conclude(write_certificates(&standings->standings, for_all, &destination), &diagnostics,
                        error);
}

static bool check_feedback(const podium_standings *standings, podium_error *error) {
  return standings->tally.options.gives_feedback ||
         error_refuse(error, "feedback needs every row; set the tally's option `feedback` before reading");
}

bool podium_write_feedback(const podium_standings *standings, podium_file_fn *take, void *context,
                           podium_error *error) {
  Diagnostics diagnostics = {0};
  return check_feedback(standings, error) &&
         error_conclude(write_feedback_files(&standings->standings, take, context, &diagnostics),
                        &diagnostics, error);
}

bool podium_write_feedback_pages(const podium_standings *standings, podium_page_fn *take, void *context,
                                 podium_error *error) {
  Diagnostics diagnostics = {0};
  return check_feedback(standings, error) &&
         error_conclude(write_feedback_pages(&standings->standings, take, context, &diagnostics),
                        &diagnostics, error);
}

bool podium_write_feedback_zip(const podium_standings *standings, podium_write_fn *write, void *context,
                               podium_error *error) {
  Diagnostics diagnostics = {0};
  Destination destination = {write, context, .diagnostics = &diagnostics};
  return check_feedback(standings, error) &&
         error_conclude(write_feedback_zip(&standings->standings, &destination), &diagnostics, error);
}
