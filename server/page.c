#include "page.h"

/* The assembler takes a large file in at once, where an array of its bytes would slow every build. */
#define BEGIN(name) ".global " name "\n" name ":\n"
#define TEXT(text) ".ascii \"" text "\"\n"
#define FILE_NAMED(name) ".incbin \"" PODIUM_PAGE_FOLDER "/" name "\"\n"
#define END ".byte 0\n"

/* clang-format off */
#define PAGE(name) \
  BEGIN(name "_page") FILE_NAMED(name ".html") END \
  BEGIN(name "_policy") \
  TEXT("default-src 'none'; script-src 'sha256-") FILE_NAMED(name ".sha256") TEXT("'; ") \
  TEXT("style-src 'unsafe-inline'; img-src data:; connect-src 'self'; ") \
  TEXT("base-uri 'none'; form-action 'none'; frame-ancestors 'none'") END

__asm__(".pushsection .rodata\n" PAGE("organiser") PAGE("guest") ".popsection\n");
/* clang-format on */
