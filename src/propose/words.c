/* A list of words is one text, with a bar between each two. */
#include "propose/words.h"

#include "base/memory.h"
#include "number/read/scan.h"
#include "rules/column_roles.h"

static Text take_until(Text *rest, const char *stops) {
  size_t size = 0;
  while (size < rest->size && !strchr(stops, rest->bytes[size])) size++;
  Text taken = take_bytes(rest, size);
  (void)take_bytes(rest, rest->size > 0);
  return taken;
}

static bool is_listed(Text text, const char *list) {
  for (Text rest = text_of(list ? list : ""); rest.size > 0;)
    if (text_equal(take_until(&rest, "|"), text)) return true;
  return false;
}

static Text take_word(Text *rest) {
  Text word = {0};
  while (word.size == 0 && rest->size > 0) word = take_until(rest, " ?:,.()[]/*'");
  return word;
}

static Text last_word(Text text) {
  Text last = {0};
  for (Text word; (word = take_word(&text)).size > 0;) last = word;
  return last;
}

/* ---- Headings ---- */

/* These may stand beside the word that tells. */
static const char FILLERS[] =
    "the|your|of|in|s|name|overall|team|entry|project|player|student|gender|sex|cat|category|class|group|div|"
    "division|race|start|finish|final|what|is|seconds|minutes|secs|mins|ms|optional|contact";

/* A heading is of a sort if it is one of `whole`, or has one of `any` among its words, or has one of `only`
 * and otherwise just fillers. */
static const struct {
  const char *whole, *any, *only;
} SORTS[] = {
    [HEADING_RECORD] =
        {.whole = "how old are you?|how old are you|respondent id|collector id|response "
                  "id|responseid|submission id|ip address|ipaddress|"
                  "custom data 1|progress|finished|responseset|recipientlastname|recipientfirstname|"
                  "recipientemail|externalreference|locationlatitude|locationlongitude|"
                  "distributionchannel|userlanguage|language|token|network id|quiz feedback|"
                  "time taken|time to complete|time spent|duration (in seconds)",
         .any = "phone|telephone|telefon|postcode|zip",
         .only = "mobile|tel|cell"},
    [HEADING_LABEL] =
        {.whole = "team|entry|project|player|poster|class|division|group|category|level|track|par|tie break|"
                  "tie breaker|number of players|number of people|no of players|no. of players",
         .any = "id|years|attendance|tiebreak|tiebreaker|guess|joker|nearest|closest|paid|fee|fees|"
                "jahrgang|bezahlt|startgeld|payé|pagado|betaald",
         .only = "no|nr|num|number|#|bib|age|year|yob|born|table|booth|stand|room|lane|seed|order|size|"
                 "members|season|round|week|wk|day|matchday|match|game|race|heat|stage|leg|attempt|lap|"
                 "court|board|duration|minute|players|people|headcount|nummer|numéro|número|n°|nº|alter|âge|"
                 "edad|leeftijd|tisch|mesa|tafel|bahn|runde|ronde|ronda"},
    [HEADING_AMBIGUOUS] =
        {.whole = "team|project|poster|heat|size|stand|booth|time|duration|final round|final race"},
    [HEADING_BIB] =
        {.whole = "no|no.|nr|number|race no|race number|start number|start no|start no.|start nr|start nr.|"
                  "st.nr.|st. nr.",
         .any = "bib|startnr|startnummer|stnr|startno|dossard|dorsal|rugnummer|rugnr"},
    [HEADING_TAG] = {.any = "#|number|no|nr|id|table|booth|stand"},
    [HEADING_PLACE] = {.only =
                           "pos|position|place|pl|rank|ranking|platz|rang|puesto|plaats|classement|posición"},
    [HEADING_COMMENT] = {.any = "comment|comments|remark|remarks|note|notes|feedback|why|reason|suggestions|"
                                "kommentar|bemerkung|bemerkungen|commentaire|commentaires|comentarios"},
    [HEADING_STATUS] = {.only = "status"},
    [HEADING_JUDGE] =
        {.any =
             "judge|juror|reviewer|rater|assessor|adjudicator|evaluator|examiner|grader|"
             "richter|juge|juez|jurado|giudice|jurorin|kampfrichter|wertungsrichter|preisrichter|juré|jueza|"
             "jurylid|beoordelaar"},
    [HEADING_VOTER] = {.only = "voter|visitor|guest|taster|respondent|username"},
    [HEADING_EMAIL] = {.any = "email|mail|courriel|correo"},
    [HEADING_NAME] = {.whole = "name|full name|nom|nombre|nome|naam"},
    [HEADING_FIRST_NAME] = {.whole = "first name|firstname|first|given name|forename|vorname|prénom"},
    [HEADING_LAST_NAME] = {.whole = "last name|lastname|last|surname|family name|nachname"},
    [HEADING_ENTRY] = {.any =
                           "entrant|participant|presenter|speaker|performer|swimmer|golfer|diver|baker|boat|"
                           "choir|band|act|stall|dish|teilnehmer|beitrag|which|ploeg|deelnemer|speler|equipe|"
                           "participante|coureur|läufer"},
    [HEADING_WORK] =
        {.any = "project|proposal|application|applicant|paper|abstract|submission|poster|film|title"},
    [HEADING_GROUP] = {.only = "team|club|school|country|nation|city|town|house|verein|mannschaft|équipe|"
                               "equipo|ploeg|vereniging"},
    [HEADING_CHOICE] = {.any = "choice|choose|pick|candidate|nominee|rank"},
    [HEADING_VOTE] = {.any = "vote|votes|best|favourite|favorite|winner|win|award|elect"},
    [HEADING_WEIGHT] = {.whole = "voters|ballots|count|weight|shares"},
    [HEADING_DIVISION] = {.whole = "age group|age category|league|level|section|pool|group",
                          .any = "division|category|class|kategorie|klasse|catégorie|categoría",
                          .only = "cat|div"},
    [HEADING_TRACK] = {.whole = "gender|sex|m/f|theme", .any = "track"},
    [HEADING_COURSE] = {.whole = "event|race|distance|course|strecke"},
    [HEADING_PART] = {.whole = "criterion|criteria|question|problem|task|hole",
                      .only = "round|week|day|stage|leg|lap|game|race|event|rounds|runde|etappe|ronde|ronda|"
                              "manche|étape|etapa"},
    [HEADING_ATTEMPT] = {.only = "attempt|heat|try|trial|run|versuch"},
    [HEADING_TRY] = {.any = "attempt|try|trial|throw|jump|versuch"},
    [HEADING_DISTANCE] = {.any = "throw|jump"},
    [HEADING_SUBTOTAL] =
        {.whole = "out|in|front|back",
         .any = "total|subtotal|sum|average|avg|mean|gesamt|summe|totaal|gesamtzeit|gesamtpunkte|somme|suma"},
    [HEADING_TOTAL] = {.whole = "total score|total points|total marks|grand total|final score|weighted total|"
                                "weighted score|average score|total|sum|average|avg|mean|gesamt|summe|totaal|"
                                "gesamtpunkte|somme|suma"},
    [HEADING_SCORE] = {.whole =
                           "score|points|pts|rating|result|punkte|puntos|punten|puntuación|punktzahl|pkt"},
    [HEADING_PENALTY] = {.any =
                             "penalty|penalties|deduction|deductions|malus|strafe|abzug|pénalité|pénalités|"
                             "strafpunkte|strafsekunden|strafzeit|penalización|straf|strafpunten|straftijd|"
                             "strafseconden|aftrek"},
    [HEADING_BONUS] = {.any = "bonus"},
    [HEADING_LOWEST] = {.any = "strokes|hole|golfer|putts|faults|gross"},
    [HEADING_GRADE] = {.whole = "grade|grade level"},
    [HEADING_LAPS] = {.whole = "laps|laps completed|runden"},
    [HEADING_NET_TIME] = {.any = "chip|chiptime|net|nett|netto|nettozeit|nettotijd|neto|corrected"},
    [HEADING_TIME] =
        {.whole = "time (s)|time (seconds)|time (sec)|seconds|secs|total|result|duration|completion time",
         .any = "official|elapsed|gun|guntime|total|endzeit|laufzeit|gesamtzeit|eindtijd|chrono",
         .only = "time|zeit|temps|tiempo|tijd"},
    [HEADING_START] = {.whole = "start|start time|started"},
    [HEADING_FINISH] = {.whole = "finish|finish time|end|end time"},
    [HEADING_SPLIT] = {.any = "pace|gap|behind|diff|split|pb|sb|seed|best|avg|average|timestamp|tod"},
    [HEADING_SIDE] =
        {.whole =
             "team 1|team 2|team1|team2|team a|team b|player 1|player 2|player1|player2|player a|player b",
         .only = "home|away|visitor|visitors|white|black|winner|loser|heim|gast|local|visitante"},
    [HEADING_AWAY] = {.any = "away|visitor|visitors|gast|visitante"},
    [HEADING_CHESS] = {.only = "white|black"},
    [HEADING_WINNER] = {.whole = "winner|won by|winning team"},
    [HEADING_LOSER] = {.whole = "loser|losing team"},
    [HEADING_GOALS] = {.any = "goals|score|points|pts|runs|result|tore|goles|hg|ag|fthg|ftag|ergebnis"},
    [HEADING_DIFFERENCE] = {.whole = "gd|goal difference"},
    [HEADING_GOALS_FOR] = {.whole = "gf|goals for"},
    [HEADING_GOLD] = {.whole = "gold"},
    [HEADING_SILVER] = {.whole = "silver"},
    [HEADING_BRONZE] = {.whole = "bronze"},
    [HEADING_TWIST] = {.whole = "h'cap|h’cap|h/cap|h/c|hc",
                       .any = "joker|handicap|hcp|hcap|multiplier|coefficient|vorgabe|faktor|hándicap",
                       .only = "factor"},
    [HEADING_RUN] = {.any = "run|lap|leg|lane|bahn|lauf|durchgang|manche|manga|time|zeit|temps|tiempo|tijd"},
    [HEADING_SECONDS] =
        {.any = "seconds|secs|sec|sekunden|sek|secondes|segundos|seconden|strafsekunden|strafzeit|"
                "straftijd|strafseconden"},
    [HEADING_ASIDE] = {.any =
                           "many|minutes|mins|order|ordre|orden|reihenfolge|volgorde|anzahl|aantal|combien"},
    [HEADING_MEASURE] =
        {.any = "weight|height|circumference|girth|kg|lb|lbs|oz|grams|cm|mm|inches|gewicht|poids|peso"},
    [HEADING_RANKING] = {.any = "rank|ranking|placing"},
    [HEADING_FAULTS] = {.any = "mistakes|errors|faults|misses|fehler|fehlerpunkte|fautes|errores|fouten"},
    [HEADING_HALF] = {.any = "ht|half|halftime|half-time|halbzeit|hz|mi-temps|descanso|rust|ruststand"},
    [HEADING_SET] = {.any = "set|game|quarter|period|inning|q1|q2|q3|q4|satz"},
    [HEADING_ROUND] = {.any = "round|runde|ronde|ronda"},
    [HEADING_DERIVED] =
        {.any = "total|totals|summary|overall|standings|leaderboard|ranking|rankings|average|averages|"
                "combined|template|example|sample|blank|master|gesamt|vorlage|totaal|classement"},
    [HEADING_PHASE] =
        {.any = "final|finals|finale|semi|semis|semifinal|heats|prelims|qualifying|old|copy|backup|"
                "draft|test|practice|results"},
};

bool heading_is(Text folded, Heading sort) {
  if (is_listed(folded, SORTS[sort].whole)) return true;
  if (sort == HEADING_ENTRY && (column_names_an_entry(folded) || heading_is(folded, HEADING_WORK)))
    return true;
  if (sort == HEADING_CHOICE && heading_is(folded, HEADING_VOTE)) return true;
  if (sort == HEADING_LABEL && is_listed(last_word(folded), "number|no|nr|#")) return true;
  if (sort == HEADING_LABEL && text_starts_with(folded, "tie break")) return true;
  if (sort == HEADING_RUN && text_starts_with(folded, "heat ") && heading_has_a_digit(folded)) return true;
  if (sort == HEADING_RUN && heading_numbers_a_try(folded) && text_is_word(last_word(folded), "s"))
    return true;
  bool has_only = false;
  bool has_other = false;
  for (Text rest = folded, word; (word = take_word(&rest)).size > 0;) {
    if (is_listed(word, SORTS[sort].any)) return true;
    if (is_listed(word, SORTS[sort].only))
      has_only = true;
    else
      has_other = has_other || !SORTS[sort].only || !is_listed(word, FILLERS);
  }
  return has_only && !has_other;
}

bool heading_has_a_digit(Text folded) {
  for (size_t i = 0; i < folded.size; i++)
    if (ascii_is_digit(folded.bytes[i])) return true;
  return false;
}

bool heading_is_a_date(Text folded) {
  size_t months = 0;
  size_t numbers = 0;
  for (Text word; (word = take_word(&folded)).size > 0;) {
    bool is_number = take_digits(&word).size > 0;
    bool is_month =
        is_listed(word, "jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|january|february|march|april|"
                        "june|july|august|september|october|november|december|januar|februar|märz|mai|juni|"
                        "juli|oktober|dezember");
    if (word.size > 0 && !is_month &&
        !is_listed(word, is_number ? "st|nd|rd|th" : "mon|tue|wed|thu|fri|sat|sun"))
      return false;
    months += is_month;
    numbers += is_number;
  }
  return months > 0 || numbers > 1;
}

bool heading_is_a_rounds_place(Text folded) {
  Text word = last_word(folded);
  return is_listed(word, "pos|posn") ||
         (is_listed(word, "position|place|placing|platz") && heading_has_a_digit(folded));
}

bool heading_numbers_a_try(Text folded) {
  return heading_is(folded, HEADING_TRY) && heading_has_a_digit(folded);
}

bool heading_numbers_a_judge(Text folded) {
  Text rest = folded;
  if (heading_is(folded, HEADING_JUDGE)) return true;
  Text letters = take_letters(&rest);
  return is_listed(letters, "j|judge") && take_digits(&rest).size > 0 && rest.size == 0;
}

bool heading_asks_whether(Text folded) {
  return is_listed(take_word(&folded), "should|would|could|do|does|did|is|are|was|were|has|have") &&
         folded.size > 0;
}

Text heading_noun(Text folded) {
  Text word = take_word(&folded);
  while (word.size > 0 && !column_names_an_entry(word) && !heading_is(word, HEADING_WORK))
    word = take_word(&folded);
  return word;
}

/* ---- Cells ---- */

bool word_is_stock(Text key) {
  const char *comma = key.size > 0 ? memchr(key.bytes, ',', key.size) : NULL;
  return is_listed(
      comma ? text_slice(key, 0, (size_t)(comma - key.bytes)) : key,
      "yes|no|y|n|maybe|perhaps|possibly|probably|definitely|not sure|unsure|don't know|true|false|"
      "accept|reject|weak accept|weak reject|strong accept|strong reject|borderline|revise|pass|fail|"
      "ja|nein|vielleicht|oui|non|sí|si|quizás|nee|misschien");
}

bool word_is_unplaced(Text key) {
  return is_listed(key, "dnf|dns|dq|dsq|disq|dnc|ret|rtd|wd|nt|otl|scr|did not finish|did not start|"
                        "disqualified|retired|withdrawn|no show");
}

bool word_is_unplayed(Text key) {
  return is_listed(key, "p|pp|p-p|p - p|ppd|postponed|tbd|tba|tbc|v|vs|cancelled|canceled|not played|-:-|*");
}

bool word_is_a_foul(Text key) { return is_listed(key, "x|f|foul|nm|pass") || word_is_unplaced(key); }

int word_figure(Text key) {
  Text rest = key;
  Text digits = take_digits(&rest);
  if (digits.size == 0) {
    (void)take_until(&rest, "(");
    digits = take_digits(&rest);
  }
  return digits.size > 0 && digits.size < 3 && is_listed(rest, ")| star| stars| point| points")
             ? digits_value(digits)
             : -1;
}

bool word_is_a_draw(Text key) { return is_listed(key, "draw|drawn|tie|tied"); }

int word_rank(Text key) {
  static const char *const ORDINALS[] = {"first", "second",  "third",  "fourth", "fifth",
                                         "sixth", "seventh", "eighth", "ninth",  "tenth"};
  int rank = 0;
  bool is_ordinal = false;
  bool has_noun = false;
  size_t words = 0;
  for (Text rest = key, word; (word = take_word(&rest)).size > 0; words++) {
    has_noun |= is_listed(word, "choice|preference|pref|rank|place|pick|vote|favourite|favorite");
    for (size_t i = 0; i < COUNT_OF(ORDINALS); i++) {
      if (!text_is_word(word, ORDINALS[i])) continue;
      rank = (int)i + 1;
      is_ordinal = true;
    }
    Text digits = take_digits(&word);
    if (digits.size == 0 || digits.size > 2 || (word.size > 0 && !is_listed(word, "st|nd|rd|th"))) continue;
    rank = digits_value(digits);
    is_ordinal = word.size > 0;
  }
  return (is_ordinal ? words == 1 || has_noun : words == 2 && has_noun) && rank > 0 ? rank : -1;
}

#define NEITHER_AGREE "Neutral/Neither agree nor disagree/Undecided"

/* A slash parts the words for one step. Of scales that fit a sheet equally well, the first is taken. */
static const char *const SCALES[] = {
    "Poor|Fair|Good|Very good|Excellent",
    "Very poor|Poor|Average/Fair/OK/Okay/Satisfactory|Good|Excellent",
    "Very poor|Poor|Average/Fair/OK/Okay/Acceptable|Good|Very good",
    "Poor/Needs improvement/Needs work|Average/Satisfactory/OK/Okay|Good|Very good/Great|Excellent",
    "Poor|Fair/Average/Satisfactory|Good|Excellent|Outstanding",
    "Poor|Below average|Average|Above average/Good|Excellent/Outstanding",
    "Very poor|Poor|Fair|Average/Satisfactory|Good|Very good|Excellent|Outstanding",
    ("Strongly disagree|Disagree|" NEITHER_AGREE "|Agree|Strongly agree"),
    ("Strongly disagree|Somewhat disagree|" NEITHER_AGREE "|Somewhat agree|Strongly agree"),
    ("Strongly disagree|Disagree|Somewhat disagree|" NEITHER_AGREE "|Somewhat agree|Agree|Strongly agree"),
    ("Very dissatisfied|Dissatisfied/Somewhat dissatisfied|Neutral/Neither satisfied nor dissatisfied|"
     "Satisfied/Somewhat satisfied|Very satisfied"),
    "Very low|Low|Medium/Moderate|High|Very high",
    "Beginning/Emerging|Developing|Proficient/Accomplished|Exemplary",
};
_Static_assert(COUNT_OF(SCALES) == SCALE_COUNT, "words.h counts the scales");

int scale_step(size_t scale, Text key) {
  int step = 1;
  for (Text rest = text_of(SCALES[scale]); rest.size > 0; step++)
    for (Text words = take_until(&rest, "|"); words.size > 0;) {
      Text word = take_until(&words, "/");
      size_t same = 0;
      while (word.size == key.size && same < key.size && ascii_lower(word.bytes[same]) == key.bytes[same])
        same++;
      if (same == word.size) return step;
    }
  return 0;
}

Text scale_word(size_t scale, int step) {
  Text rest = text_of(SCALES[scale]);
  for (int i = 1; i < step; i++) (void)take_until(&rest, "|");
  return take_until(&rest, "|/");
}

size_t count_bytes(Text text, char byte) {
  size_t count = 0;
  for (size_t i = 0; i < text.size; i++) count += text.bytes[i] == byte;
  return count;
}
