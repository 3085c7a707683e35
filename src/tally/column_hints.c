#include "tally/column_hints.h"

#include "base/memory.h"

static const char *const ENTRIES[] = {"team", "teams", "player", "entry", "project", "candidate", "competitor", "contestant", "participant",
  "runner", "rider", "driver", "athlete", "student", "nominee", "song", "film", "bib", "name", "mannschaft", "spieler",
  "teilnehmer", "projekt", "équipe", "joueur", "nom", "equipo", "jugador", "nombre", "squadra", "nome", "naam"};

static const char *const JUDGES[] = {"judge", "juror", "reviewer", "rater", "voter", "assessor", "richter", "juge", "juez", "giudice"};

static const char *const ROUNDS[] = {"round", "race", "stage", "heat", "leg", "event", "game", "match", "week", "day", "date", "attempt",
  "run", "dive", "runde", "lauf", "etappe", "manche", "étape", "ronda", "jornada", "ronde"};

static const char *const ADJUSTMENTS[] = {"penalty", "penalties", "pen", "bonus", "extra", "deduction", "deductions", "adjustment",
  "malus", "strafe", "strafpunkte", "strafzeit", "abzug", "pénalité", "pénalités", "penalización", "penalità"};

static bool has_word_among(Text name, const char *const *words, size_t count) {
  for (size_t from = 0, at = 0; at <= name.size; at++) {
    if (at < name.size && name.bytes[at] != ' ' && name.bytes[at] != '?' && name.bytes[at] != '.') continue;
    if (text_is_among(text_slice(name, from, at), words, count)) return true;
    from = at + 1;
  }
  return false;
}

bool column_names_an_entry(Text folded_name) { return has_word_among(folded_name, ENTRIES, COUNT_OF(ENTRIES)); }

bool column_names_a_judge(Text folded_name) { return has_word_among(folded_name, JUDGES, COUNT_OF(JUDGES)); }

bool column_names_a_round(Text folded_name) { return text_is_among(folded_name, ROUNDS, COUNT_OF(ROUNDS)); }

bool column_names_an_adjustment(Text folded_name) {
  return has_word_among(folded_name, ADJUSTMENTS, COUNT_OF(ADJUSTMENTS));
}
