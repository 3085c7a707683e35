# Builds the libraries that podium links, for WebAssembly, from their sources in the current folder. The results are
# libraries.a, include/ and icu.dat.zst. wasm/toolchain.sh runs it.
#
# The libraries' own builds would take several times as long, most of it in `configure` and in code that podium never
# calls. So their settings are given here, with the files that podium needs. Where a link finds a symbol undefined, add
# the file that defines it.

# Calling clang directly saves starting Python for each file.
target := $(shell emcc --cflags) -O2 -DNDEBUG -w -Iinclude

gmp := $(patsubst %,gmp/%.o,assert errno invalid memory mp_bases mp_bpl mp_clz_tab mp_dv_tab mp_get_fns mp_minv_tab \
  mp_set_fns primesieve tal-reent)
gmp += $(patsubst %,gmp/mpq/%.o,abs aors canonicalize clear clears cmp div get_d init inits inv md_2exp mul neg set \
  set_ui)
gmp += $(patsubst %,gmp/mpz/%.o,add add_ui aorsmul aorsmul_i cdiv_q cdiv_q_ui cfdiv_q_2exp cfdiv_r_2exp clear clears \
  cmp cmp_si cmp_ui cmpabs cmpabs_ui divegcd divexact fac_ui fdiv_q fdiv_q_ui fdiv_ui fits_slong gcd get_si get_str \
  import init init2 inits iset iset_ui limbs_finish limbs_read limbs_write mul mul_2exp mul_si mul_ui n_pow_ui \
  oddfac_1 pow_ui prodlimbs realloc realloc2 remove roinit_n scan1 set set_si set_str set_ui setbit sizeinbase sqrt \
  sub sub_ui swap tdiv_q tdiv_q_2exp tdiv_qr tdiv_r tstbit ui_pow_ui)
gmp += $(patsubst %,gmp/mpn/generic/%.o,add add_1 add_n addmul_1 bdiv_dbm1c bdiv_q bdiv_q_1 bdiv_qr binvert com \
  comb_tables compute_powtab copyd copyi dcpi1_bdiv_q dcpi1_bdiv_qr dcpi1_div_q dcpi1_div_qr dcpi1_divappr_q div_q \
  dive_1 divexact divrem divrem_1 divrem_2 gcd gcd_1 gcd_11 gcd_22 gcd_subdiv_step get_d get_str hgcd hgcd2 hgcd_appr \
  hgcd_matrix hgcd_reduce hgcd_step invertappr lshift lshiftc matrix22_mul matrix22_mul1_inverse_vector mod_1 \
  mod_34lsub1 mode1o mu_bdiv_q mu_bdiv_qr mu_div_q mu_div_qr mu_divappr_q mul mul_1 mul_basecase mul_fft mul_n \
  mullo_basecase mullo_n mulmod_bnm1 nussbaumer_mul perfsqr pre_divrem_1 remove rshift sbpi1_bdiv_q sbpi1_bdiv_qr \
  sbpi1_div_q sbpi1_div_qr sbpi1_divappr_q scan1 set_str sqr sqr_basecase sqrmod_bnm1 sqrtrem sub sub_1 sub_n submul_1 \
  tdiv_qr toom22_mul toom2_sqr toom32_mul toom33_mul toom3_sqr toom42_mul toom43_mul toom44_mul toom53_mul toom63_mul \
  toom6_sqr toom6h_mul toom8_sqr toom8h_mul toom_couple_handling toom_eval_dgr3_pm1 toom_eval_dgr3_pm2 toom_eval_pm1 \
  toom_eval_pm2 toom_eval_pm2exp toom_eval_pm2rexp toom_interpolate_12pts toom_interpolate_16pts toom_interpolate_5pts \
  toom_interpolate_6pts toom_interpolate_7pts toom_interpolate_8pts)

mpfr := $(patsubst %,mpfr4/src/%.o,abort_prec_max add add1 add1sp add_ui agm bernoulli cache clear clears cmp cmp2 \
  cmp_si cmp_ui cmpabs comparisons const_catalan const_euler const_log2 const_pi constant div div_2si div_2ui div_ui \
  exceptions exp exp2 exp3 exp_2 extract fits_slong fits_ulong frac free_cache get_d get_exp get_q get_si get_ui get_z \
  get_z_2exp gmp_op init2 inits2 isinf isinteger isqrt isregular log log2 min_prec minmax mp_clz_tab mpfr-gmp mul \
  mul_2si mul_2ui mul_ui mulders nbits_ulong neg next odd_p pool pow pow_ui pow_z powerof2 rint round_near_x round_p \
  round_prec scale2 set set_exp set_f set_prec set_q set_rnd set_si_2exp set_sj set_ui_2exp set_uj set_z set_z_2exp \
  set_zero setmax setmin sgn si_op sqr sqrt sqrt_ui stack_interface sub sub1 sub1sp sub_ui swap ubf uceil_log2 ui_div \
  ui_pow_ui ui_sub)

icu := $(patsubst %,icu/source/common/%.o,appendable bmpset brkeng brkiter bytesinkutil bytestream bytestrie \
  characterproperties chariter charstr cmemory cstring dictbe dictionarydata edits emojiprops errorcode \
  loadednormalizer2impl localebuilder locavailable locbased locid loclikely locmap locutil lstmbe normalizer2 \
  normalizer2impl parsepos patternprops propname putil rbbi rbbi_cache rbbidata rbbinode rbbirb rbbiscan rbbisetb \
  rbbistbl rbbitblb resbund resource ruleiter schriter sharedobject stringpiece uarrsort ubidi_props ubrk ucase uchar \
  ucharstrie ucharstrieiterator uchriter ucln_cmn ucmndata ucnv ucnv2022 ucnv_bld ucnv_cb ucnv_cnv ucnv_ct ucnv_err \
  ucnv_ext ucnv_io ucnv_lmb ucnv_u16 ucnv_u32 ucnv_u7 ucnv_u8 ucnvbocu ucnvhz ucnvisci ucnvlat1 ucnvmbcs ucnvscsu \
  ucol_swp ucptrie udata udatamem udataswp uenum uhash uhash_us uinvchar uiter ulist uloc uloc_keytype uloc_tag \
  umapfile umath umutablecptrie umutex unames unifiedcache unifilt unifunct uniset uniset_closure uniset_props \
  unisetspan unistr unistr_case unistr_case_locale unistr_titlecase_brkiter uobject uprops uresbund uresdata \
  uscript_props uset usetiter ustack ustr_cnv ustr_titlecase_brkiter ustrcase ustrcase_locale ustrenum ustrfmt ustring \
  ustrtrns utext utf_impl util utrace utrie2 utrie_swap utypes uvector uvectr32 uvectr64) \
  icu/source/stubdata/stubdata.o $(patsubst %,icu/source/i18n/%.o,bocsu coleitr coll collation collationcompare \
  collationdata collationdatareader collationdatawriter collationfastlatin collationfcd collationiterator \
  collationkeys collationroot collationsets collationsettings collationtailoring csdetect csmatch csr2022 csrecog \
  csrmbcs csrsbcs csrucode csrutf8 inputext regexcmp regeximp regexst regextxt rematch repattrn rulebasedcollator \
  sortkey ucln_in ucol ucol_res ucsdet uitercollationiterator uregex utf16collationiterator utf8collationiterator)

zlib := $(patsubst %,zlib/%.o,adler32 crc32 deflate inffast inflate inftrees trees zutil contrib/minizip/ioapi \
  contrib/minizip/unzip contrib/minizip/zip)
isal := $(patsubst %,libisal/%.o,crc/crc_base crc/crc_base_aliases igzip/adler32_base igzip/hufftables_c igzip/igzip \
  igzip/igzip_base_aliases igzip/igzip_inflate)
zstd := $(patsubst %,libzstd/lib/common/%.o,entropy_common error_private fse_decompress xxhash zstd_common) \
  $(patsubst %.c,%.o,$(wildcard libzstd/lib/decompress/*.c))
expat := $(patsubst %,expat/expat/lib/%.o,xmlparse xmlrole xmltok)
md := libmd/src/sha2.o libmd/src/sha256hl.o
objects := $(icu) $(gmp) $(mpfr) $(zlib) $(isal) $(zstd) $(expat) $(md)

$(gmp): flags = -Igmp -Igmp/mpn/generic -D__GMP_WITHIN_GMP -DOPERATION_$(*F)
$(mpfr): flags = -Impfr4/src -DHAVE_STDARG -DHAVE_ALLOCA_H -DHAVE_STDINT_H -DHAVE_INTTYPES_H -DMPFR_HAVE_INTMAX_MAX \
  -DHAVE_LITTLE_ENDIAN -DHAVE_DOUBLE_IEEE_LITTLE_ENDIAN -DMPFR_HAVE_NORETURN
$(icu): flags = -std=c++11 -Os -fno-exceptions -Iicu/source/common -DUCONFIG_NO_SERVICE -DUCONFIG_NO_FILE_IO \
  -DUCONFIG_NO_FILTERED_BREAK_ITERATION -DU_ENABLE_DYLOAD=0 -DU_CHARSET_IS_UTF8 \
  $(if $(findstring i18n,$@),-DU_I18N_IMPLEMENTATION,-DU_COMMON_IMPLEMENTATION)
$(zlib): flags = -DHAVE_UNISTD_H -DUSE_FILE32API
$(isal): flags = -Ilibisal/include
$(expat): flags = -Iexpat
$(md): flags = -Ilibmd

all: libraries.a icu.dat.zst

libraries.a: $(objects) icu_data.o
	llvm-ar qcs $@ $^

$(objects): | include
%.o: %.c
	clang $(target) $(flags) -c $< -o $@
%.o: %.cpp
	clang++ $(target) $(flags) -c $< -o $@

# Limbs have 64 bits, as WebAssembly's arithmetic does. ISA-L declares adler32_base with a wider length than it
# defines it with, and a module with such a call does not load.
include: gmp/mp_bases.c
	mkdir -p $@/unicode $@/minizip $@/isa-l
	sed -E 's/@GMP_LIMB_BITS@/64/; s/@DEFN_LONG_LONG_LIMB@/#define _LONG_LONG_LIMB 1/; s/@[A-Z_0-9]+@/0/' gmp/gmp-h.in >$@/gmp.h
	printf '#define %s 1\n' HAVE_ALLOCA HAVE_ALLOCA_H HAVE_ATTRIBUTE_NORETURN HAVE_DOUBLE_IEEE_LITTLE_ENDIAN \
	  HAVE_INTPTR_T HAVE_INTTYPES_H HAVE_LIMB_LITTLE_ENDIAN HAVE_MEMSET HAVE_RAISE HAVE_STDINT_H HAVE_UINT_LEAST32_T \
	  HAVE_UNISTD_H NO_ASM WANT_FFT WANT_TMP_ALLOCA >gmp/config.h
	printf '#define SIZEOF_%s\n' 'MP_LIMB_T 8' 'UNSIGNED 4' 'UNSIGNED_LONG 4' 'UNSIGNED_SHORT 2' 'VOID_P 4' >>gmp/config.h
	cp mpfr4/src/mparam_h.in mpfr4/src/mparam.h
	printf '#define %s\n' 'BYTEORDER 1234' 'XML_CONTEXT_BYTES 1024' 'XML_DTD 1' 'XML_GE 1' 'XML_NS 1' \
	  'XML_DEV_URANDOM 1' >expat/expat_config.h
	sed -i 's/uint32_t length/uint64_t length/' libisal/igzip/adler32_base.c
	echo '#define HAVE_UNISTD_H 1' >libmd/config.h
	cp icu/source/common/unicode/*.h icu/source/i18n/unicode/*.h $@/unicode
	cp zlib/contrib/minizip/*.h $@/minizip
	cp libisal/include/*.h $@/isa-l
	cp mpfr4/src/mpfr.h zlib/zlib.h zlib/zconf.h libzstd/lib/zstd.h libzstd/lib/zstd_errors.h expat/expat/lib/expat.h \
	  expat/expat/lib/expat_external.h libmd/include/sha2.h xxhash/xxhash.h $@

gmp/mp_bases.c: $(patsubst %,gmp/gen-%,bases fac fib jacobitab psqr trialdivtab)
	cd gmp && ./gen-bases header 64 0 >mp_bases.h && ./gen-bases table 64 0 >mp_bases.c && \
	  ./gen-fac 64 0 >fac_table.h && ./gen-fib header 64 0 >fib_table.h && ./gen-jacobitab >jacobitab.h && \
	  ./gen-psqr 64 0 >perfsqr.h && ./gen-trialdivtab 64 8000 >trialdivtab.h
gmp/gen-%: gmp/gen-%.c
	cc -w $< -o $@ -lm

# Every collation and every converter is kept, with all that ICU consults to choose one. What goes is the data for
# dates, money, units and names of places, and the rules and dictionaries that find the ends of words and lines.
icu_kept := ^coll/|\.(cnv|icu|nrm)$$|^brkitr/(char\.brk|.*\.res)$$
icu_kept := $(icu_kept)|^(keyTypeData|likelySubtags|metadata|pool|res_index|root|timezoneTypes)\.res$$
icu.dat.zst:
	mkdir -p data
	icupkg --list icu/source/data/in/icudt*l.dat | grep -vE '$(icu_kept)' >data/cut.txt
	icupkg --ignore-deps --remove data/cut.txt icu/source/data/in/icudt*l.dat data/$(notdir $(wildcard icu/source/data/in/icudt*l.dat))
	zstd -q -19 --long=24 data/*.dat -o $@

icu_data.c: icu.dat.zst
	printf '%s\n' 'const unsigned char packed_icu_data[] = {' '#embed "$<"' '};' \
	  'const __SIZE_TYPE__ packed_icu_data_size = sizeof packed_icu_data;' >$@
