/* The input is a rules file. Good rules go on to the planner and the engine, with a sheet that has ties,
 * blanks, fractions, times, dates and a number past 64 bits. */
#include "fuzz.h"

static const char SHEET[] = "week,name,rival,judge,a,b,c,time,day,note\n"
                            "1,Ada,Ben,Ivo,1,2.5,3,1:02.5,2026-03-01,ok\n"
                            "1,Ben,Cy,Ivo,2,,3,59,2026-03-02,DNF\n"
                            "1,Cy,Ada,Ivo,3,0,-1,1:02.5,2026-03-03,\n"
                            "1,Ada,Cy,Jo,2,7,0,61,2026-03-04,7\n"
                            "1,Ben,Ada,Jo,1,7,92233720368547758070,,2026-03-04,ok\n"
                            "1,cy,Ben,Jo,0,0.125,2,58,2026-02-01,ok\n"
                            "2,Dee,Ada,Ivo,5,1,1,70,2026-04-01,ok\n"
                            "2,Ada,Dee,Jo,5,,,70,,ok\n";

static const char TABLE[] =
    "name,club,bonus\nAda,North,1\nBen,North,\nCy,South,0.5\nDee,South,2\nEd,East,0\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_rank((Text){(const char *)data, size}, text_of(SHEET), text_of(TABLE));
  return 0;
}
