#include "http/pauses.h"

bool pause_begin(Pauses *pauses, struct MHD_Connection *connection) {
  pthread_mutex_lock(&pauses->lock);
  bool ok = !pauses->is_stopping;
  pauses->count += ok;
  pthread_mutex_unlock(&pauses->lock);
  if (ok) MHD_suspend_connection(connection);
  return ok;
}

void pause_end(Pauses *pauses, struct MHD_Connection *connection) {
  MHD_resume_connection(connection);
  pthread_mutex_lock(&pauses->lock);
  if (--pauses->count == 0) pthread_cond_signal(&pauses->all_ended);
  pthread_mutex_unlock(&pauses->lock);
}

void pauses_refuse_more(Pauses *pauses) {
  pthread_mutex_lock(&pauses->lock);
  pauses->is_stopping = true;
  pthread_mutex_unlock(&pauses->lock);
}

void pauses_wait_for_all(Pauses *pauses) {
  pthread_mutex_lock(&pauses->lock);
  while (pauses->count > 0) pthread_cond_wait(&pauses->all_ended, &pauses->lock);
  pthread_mutex_unlock(&pauses->lock);
}
