/* Writes a benchmark's input to standard output, the same each time. Usage: generate SHAPE ROWS */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  uint64_t random;
  uint64_t row, rows;
} Sheet;

static uint64_t scramble(uint64_t x) {
  x = (x ^ x >> 33) * 0xFF51AFD7ED558CCDU;
  x = (x ^ x >> 33) * 0xC4CEB9FE1A85EC53U;
  return x ^ x >> 33;
}

static uint64_t below(Sheet *sheet, uint64_t limit) {
  return scramble(++sheet->random) % (limit > 0 ? limit : 1);
}

static void put(const char *text) {
  while (*text) putchar_unlocked(*text++);
}

static void put_number(const char *before, uint64_t value) {
  put(before);
  if (value >= 10) put_number("", value / 10);
  putchar_unlocked((int)('0' + value % 10));
}

static void put_decimal(const char *before, uint64_t value, int places) {
  uint64_t unit = 1;
  for (int i = 0; i < places; i++) unit *= 10;
  put_number(before, value / unit);
  if (places > 0) put(".");
  for (unit /= 10; unit > 0; unit /= 10) put_number("", value / unit % 10);
}

/* 6 to 20 letters. The first six differ for every id below 26^6, in no useful order. */
static void put_name(uint64_t id) {
  uint64_t code = (id * 48271001 + 7) % 308915776;
  uint64_t tail = scramble(id + 1);
  for (uint64_t i = 0, length = 6 + tail % 15; i < length; i++, code /= 26)
    putchar_unlocked((int)((i == 0 ? 'A' : 'a') + (i < 6 ? code : scramble(tail + i)) % 26));
}

static void panel(Sheet *sheet) {
  put_name(below(sheet, 10000));
  put_number(",J", below(sheet, 100));
  for (uint64_t most = 1; most <= 3; most++) put_number(",", below(sheet, most + 1));
}

static void panel_json(Sheet *sheet) {
  static const char *const KEYS[] = {"\",\"packaging\":", ",\"flavour\":", ",\"ingredients\":"};
  put("{\"entry\":\"");
  put_name(below(sheet, 10000));
  put_number("\",\"judge\":\"J", below(sheet, 100));
  for (uint64_t most = 1; most <= 3; most++) put_number(KEYS[most - 1], below(sheet, most + 1));
  put("}");
}

/* As a game's server might log it. */
static void nested_json(Sheet *sheet) {
  put_number("{\"time\":", 1780000000 + sheet->row);
  put(",\"player\":{\"id\":\"");
  put_name(below(sheet, 10000));
  put_number("\",\"level\":", below(sheet, 60));
  put_number("},\"payload\":{\"points\":", below(sheet, 500));
  put(below(sheet, 2) ? ",\"tags\":[\"duel\",\"ranked\"]}}" : ",\"tags\":[]}}");
}

/* A tenth as many entries as rows, in random order, each with at least one. */
static void put_wide_entry(Sheet *sheet) {
  put_name(sheet->row % 10 == 0 ? sheet->row / 10 : below(sheet, sheet->rows / 10));
  put_number(",J", below(sheet, 100));
}

static void wide(Sheet *sheet) {
  put_wide_entry(sheet);
  put_decimal(",", below(sheet, 1001), 2);
}

static void outsized(Sheet *sheet) {
  wide(sheet);
  if (sheet->row == sheet->rows / 3) put("e28");
}

static void medals(Sheet *sheet) {
  uint64_t kind = below(sheet, 50);
  put(kind == 0 ? "\"" : "");
  put_name(sheet->row);
  put(kind == 0 ? ", Rep\"" : kind <= 10 ? " Isle" : "");
  for (int medal = 0; medal < 3; medal++) put_number(",", below(sheet, 1000));
}

static void memes(Sheet *sheet) {
  put_name(sheet->row);
  put_number(",", below(sheet, 101));
  put_number(",", below(sheet, 101));
}

static void messy(Sheet *sheet) {
  static const char *const PLACES[] = {"Þórshöfn Skákfélag", "São João, Associação de", "東京 ロボット倶楽部",
                                       "Київська школа"};
  static const char *const REMARKS[] = {"", "fine", "\"Good start,\r\nweak finish\"",
                                        "\"Said \"\"très bien\"\" twice.\r\nWould see again.\""};
  uint64_t entry = below(sheet, 10000);
  put("\"");
  put(PLACES[entry % 4]);
  put(" ");
  put_name(entry);
  put("\",");
  put(REMARKS[below(sheet, 4)]);
  put_decimal(",", below(sheet, 101), 1);
  put("\r");
}

static void signed_decimals(Sheet *sheet) {
  put_name(below(sheet, 10000));
  const char *sign = below(sheet, 2) ? ",-" : ",";
  uint64_t size = below(sheet, (uint64_t)10 << below(sheet, 24));
  put_decimal(sign, size, (int)below(sheet, 5));
}

/* A hundredth as many contests as rows, each with 20 entries. */
static void contests(Sheet *sheet) {
  uint64_t contest = below(sheet, sheet->rows / 100);
  put_number("C", contest);
  put(",");
  put_name(contest * 20 + below(sheet, 20));
  put_number(",", below(sheet, 101));
}

/* A tenth as many runners as rows, in races of 50. */
static void races(Sheet *sheet) {
  put_name(below(sheet, sheet->rows / 10));
  put_number(",", sheet->row / 50);
  put_number(",", 1 + below(sheet, 12));
  put_decimal(",", 5000 + below(sheet, 2000), 2);
}

/* 40 races, in each of which every runner has a time. */
static void season(Sheet *sheet) {
  uint64_t runners = (sheet->rows + 39) / 40;
  put_name(sheet->row % runners);
  put_number(",R", sheet->row / runners);
  put_decimal(",", 120000 + below(sheet, 240000), 2);
}

/* From 1 to 101, with 17 digits, as a program prints a double. */
static void put_float(Sheet *sheet) {
  printf(",%.17g", 1 + (double)below(sheet, (uint64_t)1 << 53) * 0x1p-53 * 100);
}

/* What 20 models guessed. */
static void guesses(Sheet *sheet) {
  put_name(sheet->row % 20);
  put_float(sheet);
  put_float(sheet);
}

static void measures(Sheet *sheet) {
  put_name(sheet->row);
  put_float(sheet);
  put_float(sheet);
}

/* Divisions of 20 teams, each of which meets the others at home and away. */
static void divisions(Sheet *sheet) {
  uint64_t division = sheet->row / 380;
  uint64_t home = sheet->row % 380 / 19;
  uint64_t away = sheet->row % 19;
  put_number("D", division);
  put(",");
  put_name(division * 20 + home);
  put(",");
  put_name(division * 20 + away + (away >= home));
  put_number(",", below(sheet, 5));
  put_number(",", below(sheet, 4));
}

/* A twentieth as many divers as rows, each with four dives before five judges. */
static void dives(Sheet *sheet) {
  put_name(sheet->row / 20);
  put_number(",", sheet->row / 5 % 4);
  put_decimal(",", 5 * below(sheet, 21), 1);
}

/* One league with a fifth as many teams as matches, so that thousands are level on points. */
static void league(Sheet *sheet) {
  uint64_t teams = sheet->rows / 5 + 2;
  uint64_t home = below(sheet, teams);
  put_name(home);
  put(",");
  uint64_t away = below(sheet, teams - 1);
  put_name(away + (away >= home));
  put_number(",", below(sheet, 3));
  put_number(",", below(sheet, 3));
}

/* Five marks for each paper, and ten from each judge, who is harsh or kind. */
static void reviews(Sheet *sheet) {
  uint64_t judge = below(sheet, sheet->rows / 10);
  put_name(sheet->row / 5);
  put_number(",J", judge);
  put_number(",", scramble(sheet->row / 5) % 5 + scramble(judge + 9) % 3 + below(sheet, 4));
}

enum { CANDIDATES = 20 };

/* Each ballot ranks all the candidates, and the earlier ones tend to do a little better. */
static void ballots(Sheet *sheet) {
  uint64_t appeal[CANDIDATES];
  for (uint64_t i = 0; i < CANDIDATES; i++) appeal[i] = (below(sheet, 1000) + 5 * i) * CANDIDATES + i;
  put_number("V", sheet->row);
  for (int i = 0; i < CANDIDATES; i++) {
    uint64_t rank = 1;
    for (int other = 0; other < CANDIDATES; other++) rank += appeal[other] < appeal[i];
    put_number(",", rank);
  }
}

/* Votes between two of a hundredth as many entries, of which the stronger tends to win. */
static void votes(Sheet *sheet) {
  uint64_t entries = sheet->rows / 100 + 2;
  uint64_t a = below(sheet, entries);
  uint64_t b = below(sheet, entries - 1);
  b += b >= a;
  put_name(a);
  put(",");
  put_name(b);
  put_number(",", a + below(sheet, entries) > b + below(sheet, entries));
}

static const struct {
  const char *name, *header;
  void (*row)(Sheet *sheet);
} SHAPES[] = {
    {"panel", "entry,judge,packaging,flavour,ingredients\n", panel},
    {"panel-json", "", panel_json},
    {"nested-json", "", nested_json},
    {"wide", "entry,judge,score\n", wide},
    {"outsized", "entry,judge,score\n", outsized},
    {"medals", "nation,gold,silver,bronze\n", medals},
    {"memes", "name,controversiality,coolness\n", memes},
    {"messy", "entry,remark,score\r\n", messy},
    {"signed", "entry,score\n", signed_decimals},
    {"contests", "contest,entry,score\n", contests},
    {"races", "runner,race,finish,time\n", races},
    {"season", "runner,race,time\n", season},
    {"guesses", "model,guess,truth\n", guesses},
    {"measures", "name,speed,cost\n", measures},
    {"divisions", "division,home,away,hg,ag\n", divisions},
    {"dives", "diver,dive,mark\n", dives},
    {"league", "home,away,hg,ag\n", league},
    {"reviews", "paper,judge,score\n", reviews},
    {"ballots", "voter,A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T\n", ballots},
    {"votes", "a,b,won\n", votes},
};

int main(int argc, char **argv) {
  for (size_t i = 0; argc == 3 && i < sizeof SHAPES / sizeof SHAPES[0]; i++) {
    if (strcmp(argv[1], SHAPES[i].name) != 0) continue;
    Sheet sheet = {.rows = strtoull(argv[2], NULL, 10)};
    for (put(SHAPES[i].header); sheet.row < sheet.rows; sheet.row++) {
      SHAPES[i].row(&sheet);
      put("\n");
    }
    return fflush(stdout) != 0 || ferror(stdout);
  }
  (void)fputs("usage: generate SHAPE ROWS, with a SHAPE from the table in generate.c\n", stderr);
  return 2;
}
