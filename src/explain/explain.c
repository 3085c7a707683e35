#include "explain/explain.h"

#include "explain/replay.h"

bool explanation_make(Explanation *explanation, Arena *arena, const Standings *standings,
                      ExplainRequest request) {
  const Ranking *ranking = &standings->ranking;
  size_t position = request.position;
  uint32_t entry = standings_entry(standings, position);
  ContestSpan contest = ranking->contests[entries_contest(&standings->scores->entries, entry)];
  *explanation = (Explanation){standings, position, entry, contest, position, .tie_end = position + 1};
  if (position < contest.placed_end) {
    explanation->tie_end = ranking_tie_end(ranking, position);
    while (explanation->tie_start > contest.start &&
           ranking_decider(ranking, explanation->tie_start - 1) == NO_INDEX)
      explanation->tie_start--;
  }
  bool ok = explanation_find_rounds(explanation, arena) && explanation_compare(explanation, arena, request) &&
            working_make(&explanation->working, arena, standings, entry, NULL, request.most_rows);
  for (size_t i = 0; ok && i < explanation->mini_table_count; i++) {
    MiniTable *table = &explanation->mini_tables[i];
    ok = working_make(&table->working, arena, standings, entry, table->round, request.most_rows);
  }
  return ok;
}

bool explain_covers_all(const Standings *standings) { return !standings->tally->all.has_many_entries; }

bool explain_position(const Standings *standings, size_t position, Document *document) {
  Arena arena = {0};
  Explanation explanation;
  bool ok = explanation_make(&explanation, &arena, standings,
                             (ExplainRequest){.position = position, .most_rows = MOST_ROWS_IN_PROSE});
  if (ok) explanation_print(&explanation, document);
  arena_free(&arena);
  return ok && document_ok(document);
}
