#include "read/table/summary_labels.h"

#include "base/memory.h"
#include "base/text/case_fold.h"

enum { LONGEST_LABEL = 60, MOST_WORDS = 5 };

typedef enum { COMMON, MAY_BE_NAME, NEVER_NAME } Rarity;

/* Each list has its words in small letters, with a space on both sides. */
static const struct {
  LabelKind kind;
  Rarity rarity;
  const char *words;
} LABELS[] = {
    {LABEL_TOTAL, MAY_BE_NAME,
     " total totals sum sums gesamt summe totale totali totaal totalt totaux totales "
     "totais razem celkem spolu összesen yhteensä toplam ukupno skupaj итого "
     "всего сумма разом всього σύνολο 合計 合计 总计 "
     "總計 总分 計 총계 합계 المجموع कुल "},
    {LABEL_TOTAL, NEVER_NAME,
     " subtotal subtotals zwischensumme gesamtsumme gesamtergebnis teilergebnis "
     "gesamtpunkte gesamtpunktzahl insgesamt subtotale subtotaal eindtotaal delsumma "
     "sumtotal 小計 小计 総計 소계 подытог "},
    {LABEL_TOTAL, COMMON, " somme somma suma summa soma ergebnis overall jumlah "},
    {LABEL_MEAN, MAY_BE_NAME,
     " average averages avg durchschnitt mittelwert moyenne promedio média gemiddelde "
     "genomsnitt medelvärde gennemsnit gjennomsnitt keskiarvo średnia průměr "
     "átlag ortalama среднее 平均 平均点 平均分 平均值 평균 "},
    {LABEL_MEAN, COMMON, " mean media schnitt ø "},
    {LABEL_MAXIMUM, MAY_BE_NAME,
     " possible maximum maximal maximale maximalpunktzahl maximalpunkte "
     "höchstpunktzahl максимум 満点 满分 만점 "
     "barème "},
    {LABEL_MAXIMUM, COMMON, " max máximo máxima massimo "},
    {LABEL_STATISTIC, MAY_BE_NAME,
     " stdev stddev std deviation standardabweichung écart-type minimum median médiane mediana highest "
     "lowest "},
    {LABEL_STATISTIC, NEVER_NAME, " attendance turnout entries entrants starters finishers teilnehmerzahl "},
    {LABEL_STATISTIC, COMMON, " min count "},
    {LABEL_SETTING, MAY_BE_NAME, " par weight weights weighting gewichtung coefficient coef "},
};

/* These may stand beside a label without making it another. Those of the first list make it surely no name.
 */
static const char EXTENTS[] = " grand sub sous général generale general geral ";
static const char MEASURES[] =
    " points point pts score scores marks mark result results votes time of punkte "
    "punktzahl des de di dei puntos pontos punti punten poäng баллов note nota grade punteggio "
    "puntuación pontuação standard dev ";

static const char EVERYONE[] =
    " class team teams group school all overall column round division section klasse "
    "classe clase for the la le les der die für ";

/* strstr() takes long to set up where the C library has no vectors. */
static bool list_has(const char *list, Text word) {
  if (word.size == 0 || word.bytes[0] == ' ' || memchr(word.bytes, 0, word.size)) return false;
  for (const char *at = list; (at = strchr(at, word.bytes[0])); at++)
    if (at[-1] == ' ' && strncmp(at, word.bytes, word.size) == 0 && at[word.size] == ' ') return true;
  return false;
}

static bool parts_words(char c) {
  return c == ' ' || c == ':' || c == '.' || c == '(' || c == ')' || c == '*' || c == '=';
}

/* Gives the number of words, or more than MOST_WORDS. */
static size_t split_words(Text text, Text *words) {
  size_t count = 0;
  for (size_t at = 0, from = 0; at <= text.size; at++) {
    if (at < text.size && !parts_words(text.bytes[at])) continue;
    if (at > from && count == MOST_WORDS) return count + 1;
    if (at > from) words[count++] = text_slice(text, from, at);
    from = at + 1;
  }
  return count;
}

static size_t sieve_bit(Text word) {
  const uint8_t *bytes = (const uint8_t *)word.bytes;
  return (((word.size * 31 + bytes[0]) * 31 + bytes[word.size / 2]) * 31 + bytes[word.size - 1]) %
         LABEL_SIEVE_BITS;
}

LabelSieve label_sieve_new(void) {
  LabelSieve sieve = {0};
  for (size_t i = 0; i < COUNT_OF(LABELS); i++)
    for (const char *at = LABELS[i].words + 1; *at; at += strcspn(at, " ") + 1) {
      size_t bit = sieve_bit((Text){at, strcspn(at, " ")});
      sieve.bits[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
  return sieve;
}

static bool passes(const LabelSieve *sieve, Text word) {
  size_t bit = sieve_bit(word);
  return !sieve || (sieve->bits[bit / 8] >> bit % 8 & 1);
}

/* Of two labels in one cell, the later kind wins: "Total possible" is a maximum, and "Average total" a mean.
 */
static bool take_label(Text word, SummaryLabel *label) {
  for (size_t i = 0; i < COUNT_OF(LABELS); i++) {
    if (!list_has(LABELS[i].words, word)) continue;
    label->is_common = label->kind == LABEL_NONE && LABELS[i].rarity == COMMON;
    label->is_never_name |= LABELS[i].rarity == NEVER_NAME;
    if (LABELS[i].kind > label->kind) label->kind = LABELS[i].kind;
    return true;
  }
  return false;
}

bool may_be_summary_label(Text cell) {
  return cell.size > 0 && cell.size <= LONGEST_LABEL &&
         (!ascii_is_digit(cell.bytes[cell.size - 1]) ||
          (cell.size > strlen("Sum R1") && memchr(cell.bytes, ' ', cell.size)));
}

SummaryLabel summary_label(Text cell, Buffer *scratch) { return summary_label_sifted(NULL, cell, scratch); }

SummaryLabel summary_label_sifted(const LabelSieve *sieve, Text cell, Buffer *scratch) {
  if (!may_be_summary_label(cell)) return (SummaryLabel){0};
  scratch->size = 0;
  case_fold_name(scratch, cell);
  Text folded = buffer_text(scratch);
  if (text_is_word(folded, "out of") || text_is_word(folded, "full marks"))
    return (SummaryLabel){.kind = LABEL_MAXIMUM};
  Text words[MOST_WORDS];
  size_t count = split_words(folded, words);
  SummaryLabel label = {0};
  bool is_label[MOST_WORDS] = {0};
  for (size_t i = 0; count <= MOST_WORDS && i < count; i++)
    is_label[i] = passes(sieve, words[i]) && take_label(words[i], &label);
  for (size_t i = 0; label.kind != LABEL_NONE && i < count; i++) {
    if (is_label[i]) continue;
    bool is_extent = list_has(EXTENTS, words[i]);
    label.is_never_name |= is_extent;
    bool is_first_name = i == 0 && text_is_word(words[i], "mark");
    if (is_extent || (list_has(MEASURES, words[i]) && !is_first_name)) {
      label.is_common = false;
      continue;
    }
    const char *start = label.qualifier.size > 0 ? label.qualifier.bytes : words[i].bytes;
    label.qualifier = (Text){start, (size_t)(words[i].bytes - start) + words[i].size};
  }
  label.is_last_word = label.kind != LABEL_NONE && is_label[count - 1];
  return label;
}

bool summary_qualifier_is_general(Text qualifier) {
  Text words[MOST_WORDS];
  size_t count = size_min(split_words(qualifier, words), MOST_WORDS);
  size_t general = 0;
  for (size_t i = 0; i < count; i++) {
    bool counts_parts = general > 0 && ascii_is_digit(words[i].bytes[0]);
    if (!counts_parts && !list_has(EVERYONE, words[i])) return false;
    general++;
  }
  return true;
}
