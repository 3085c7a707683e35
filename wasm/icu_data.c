/* Gives ICU its data as the program starts. It is packed with Zstandard, which podium links anyway, and which
 * makes it small enough to keep every alphabet and encoding. */
#include <stdlib.h>
#include <unicode/udata.h>
#include <zstd.h>

/* libraries.mk makes these. */
extern const unsigned char packed_icu_data[];
extern const size_t packed_icu_data_size;

/* Without its data ICU would take some texts differently, so nothing may run. */
__attribute__((constructor)) static void unpack_icu_data(void) {
  enum { ALIGNMENT = 16 };
  size_t size = (size_t)ZSTD_getFrameContentSize(packed_icu_data, packed_icu_data_size);
  void *data = NULL;
  if (posix_memalign(&data, ALIGNMENT, size) != 0) abort();
  if (ZSTD_decompress(data, size, packed_icu_data, packed_icu_data_size) != size) abort();
  UErrorCode status = U_ZERO_ERROR;
  udata_setCommonData(data, &status);
  if (U_FAILURE(status)) abort();
}
