/* A name is taken word by word. It must have a word for a sender, and no others but those that go with one,
 * so "Name of judge" is a sender, and "Judge 2" and "Best referee" are not. All the words are written as
 * case_fold_name leaves them. */
#include "rules/column_roles.h"

#include "base/memory.h"

static const char *const SENDERS[] = {
    /* Judges. */
    "judge", "judges", "juror", "jury", "adjudicator", "assessor", "evaluator", "examiner", "grader", "rater",
    "reviewer", "jurorin", "jurymitglied", "richter", "kampfrichter", "wertungsrichter", "preisrichter",
    "bewerter", "gutachter", "juge", "juré", "évaluateur", "juez", "jueza", "jurado", "evaluador", "giudice",
    "giurato", "juiz", "avaliador", "jurylid", "domare", "dommer", "tuomari", "sędzia", "судья", "審査員",
    "评委", "評審", "심사위원",
    /* Voters. */
    "voter", "respondent", "collector", "submitter", "wähler", "wählerin", "électeur", "votant", "votante",
    "elettore", "eleitor", "kiezer", "投票者", "回答者", "投票人",
    /* E-mail addresses. */
    "email", "mail", "emailadresse", "mailadresse", "emailadres", "mailadres", "courriel", "correo", "epost",
    "postadress", "sähköposti", "sähköpostiosoite", "почта", "почты", "メールアドレス", "电子邮件地址",
    "電子郵件地址", "邮箱", "이메일",
    /* Timestamps. */
    "timestamp", "submitted", "startdate", "enddate", "recordeddate", "responseid", "respondentid",
    "collectorid", "zeitstempel", "horodateur", "horodatage", "tijdstempel", "tidsstämpel", "tidsstempel",
    "tidsmerke", "aikaleima", "タイムスタンプ", "时间戳记", "时间戳", "時間戳記", "타임스탬프"};

static const char *const COMPANIONS[] = {
    "name",  "names",     "id",          "no",          "nr",          "number",   "code",      "initials",
    "full",  "first",     "last",        "of",          "the",         "your",     "s",         "e",
    "at",    "on",        "by",          "member",      "address",     "adresse",  "adres",     "des",
    "der",   "ihre",      "deine",       "nom",         "du",          "de",       "votre",     "nombre",
    "del",   "dirección", "nome",        "do",          "electrónico", "endereço", "indirizzo", "naam",
    "адрес", "주소",      "электронной", "электронная", "what",        "is"};

/* Names in which no single word tells. */
static const char *const PHRASES[] = {"your name",
                                      "your full name",
                                      "what is your name",
                                      "ihr name",
                                      "dein name",
                                      "votre nom",
                                      "ton nom",
                                      "tu nombre",
                                      "su nombre",
                                      "seu nome",
                                      "il tuo nome",
                                      "je naam",
                                      "uw naam",
                                      "ваше имя",
                                      "judged by",
                                      "scored by",
                                      "rated by",
                                      "time stamp",
                                      "start date",
                                      "end date",
                                      "start time",
                                      "completion time",
                                      "submission time",
                                      "submission date",
                                      "submission id",
                                      "response id",
                                      "ip address",
                                      "marca temporal",
                                      "marca de tiempo",
                                      "carimbo de data/hora",
                                      "informazioni cronologiche",
                                      "sygnatura czasowa",
                                      "отметка времени"};

static bool parts_words(uint32_t character) {
  return character == U'’' || (character > 0 && character < 0x80 && strchr(" '.:?*#()/", (int)character));
}

bool column_names_a_sender(Text folded_name) {
  Text name = folded_name;
  while (name.size > 0 && parts_words((uint8_t)name.bytes[name.size - 1])) name.size--;
  if (text_is_among(name, PHRASES, COUNT_OF(PHRASES))) return true;
  bool has_sender = false;
  for (size_t at = 0; at < name.size;) {
    size_t start = at;
    size_t end = at;
    while (at < name.size && !parts_words(text_next(name, &at))) end = at;
    Text word = text_slice(name, start, end);
    if (text_is_among(word, SENDERS, COUNT_OF(SENDERS)))
      has_sender = true;
    else if (word.size > 0 && !text_is_among(word, COMPANIONS, COUNT_OF(COMPANIONS)))
      return false;
  }
  return has_sender;
}

/* ---- Roles that one word tells ---- */

static const char *const ENTRIES[] = {
    "entry",  "team",    "project", "candidate", "nominee",    "contestant", "competitor",
    "player", "athlete", "runner",  "rider",     "driver",     "student",    "bib",
    "poster", "song",    "film",    "vote",      "mannschaft", "spieler",    "projekt",
    "équipe", "joueur",  "projet",  "equipo",    "jugador",    "proyecto",   "squadra"};

static const char *const SCORES[] = {"score",  "total",   "points", "mark",  "marks",
                                     "rating", "overall", "punkte", "puntos"};

static const char *const JUDGES[] = {"judge",    "juror",   "reviewer", "rater", "voter",
                                     "assessor", "richter", "juge",     "juez",  "giudice"};

static const char *const ROUNDS[] = {
    "round",   "race", "stage", "heat",  "leg",  "event",  "game",   "match", "week",  "day",     "date",
    "attempt", "run",  "dive",  "runde", "lauf", "etappe", "manche", "étape", "ronda", "jornada", "ronde"};

static const char *const TIMES[] = {"time",      "time (s)", "seconds",  "secs",     "finish time",
                                    "chip time", "net time", "gun time", "lap time", "zeit",
                                    "temps",     "tiempo",   "tijd"};

static const char *const PLACES[] = {"pos", "pos.", "position", "place", "rank", "platz", "rang", "puesto"};

static const char *const ADJUSTMENTS[] = {"penalty",      "penalties",  "pen",        "bonus",    "extra",
                                          "deduction",    "deductions", "adjustment", "malus",    "strafe",
                                          "strafpunkte",  "strafzeit",  "abzug",      "pénalité", "pénalités",
                                          "penalización", "penalità",   "handicap",   "offset",   "delay"};

static bool has_word_among(Text name, const char *const *words, size_t count) {
  for (size_t from = 0, at = 0; at <= name.size; at++) {
    if (at < name.size && !strchr(" ?:,.()[]", name.bytes[at])) continue;
    if (text_is_among(text_slice(name, from, at), words, count)) return true;
    from = at + 1;
  }
  return false;
}

bool column_names_an_entry(Text folded_name) {
  return has_word_among(folded_name, ENTRIES, COUNT_OF(ENTRIES));
}

bool column_names_a_judge(Text folded_name) { return has_word_among(folded_name, JUDGES, COUNT_OF(JUDGES)); }

bool column_names_a_round(Text folded_name) { return text_is_among(folded_name, ROUNDS, COUNT_OF(ROUNDS)); }

bool column_names_a_time(Text folded_name) { return text_is_among(folded_name, TIMES, COUNT_OF(TIMES)); }

bool column_names_a_place(Text folded_name) { return text_is_among(folded_name, PLACES, COUNT_OF(PLACES)); }

bool column_names_an_adjustment(Text folded_name) {
  return has_word_among(folded_name, ADJUSTMENTS, COUNT_OF(ADJUSTMENTS));
}

bool column_names_a_score(Text folded_name) { return has_word_among(folded_name, SCORES, COUNT_OF(SCORES)); }
