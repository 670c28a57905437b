# The libraries of the Windows program, from Debian 12's source packages. Run it in an empty folder;
# it leaves include/, lib/ and licences/ there.
#
# Only what the program links is compiled. Most libraries are a list of files and a few flags, which
# is far quicker than their own configure scripts; those that generate code use their own build.
HERE := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
TARGET := x86_64-w64-mingw32
CC := $(TARGET)-gcc -specs=$(CURDIR)/ucrt.specs
INCLUDES := -I$(CURDIR)/include -I$(CURDIR)/include/freetype2
FLAGS := -O1 -w -ffunction-sections -DNDEBUG $(INCLUDES)
export PKG_CONFIG_LIBDIR := $(CURDIR)/lib/pkgconfig
include $(HERE)heap.mk
unexport CFLAGS CPPFLAGS LDFLAGS

LIBRARIES := harfbuzz glib lua cjson csv zlib expat zip png freetype fontconfig pixman cairo \
	fribidi pango pcre2 ffi heap math

.PHONY: all
.SECONDARY:
.SILENT:
all: $(LIBRARIES:%=lib/lib%.a)
	rm -rf src apt && touch ready

# The C library of Windows 10, which unlike the old msvcrt reads UTF-8 paths.
ucrt.specs:
	mkdir -p include lib/pkgconfig licences
	$(TARGET)-gcc -dumpspecs | sed -e 's/-lmsvcrt/-lucrt/g' -e '/^\*cpp:/{n;s/^/-D_UCRT /}' >$@

cross.ini:
	printf '%s\n' '[binaries]' "c = ['$(TARGET)-gcc', '-specs=$(CURDIR)/ucrt.specs']" \
		"cpp = ['$(TARGET)-g++', '-specs=$(CURDIR)/ucrt.specs']" "ar = '$(TARGET)-ar'" \
		"windres = '$(TARGET)-windres'" "pkgconfig = 'pkg-config'" \
		'[host_machine]' "system = 'windows'" "cpu_family = 'x86_64'" "cpu = 'x86_64'" \
		"endian = 'little'" >$@

package_lua := lua5.4
package_cjson := lua-cjson
package_csv := libcsv
package_zip := libzip
package_png := libpng1.6
package_glib := glib2.0
package_pango := pango1.0
package_ffi := libffi
licence_pixman := COPYING
licence_pcre2 := LICENCE

src/%/.unpacked: | ucrt.specs
	echo '  GET $*'
	$(HERE)../debian_source.sh $(or $(package_$*),$*) src/$*
	cp src/$*/$(or $(licence_$*),debian/copyright) licences/$*.txt
	touch $@

# In a recipe for lib/libNAME.a: $(call compile,FOLDER,FILES,FLAGS), with FOLDER under its source.
define compile
echo '  LIB $@'
cd $(<D)/$(1) && $(CC) $(FLAGS) -I. $(3) -c $(2) && $(TARGET)-ar rcs $(CURDIR)/$@ *.o
endef

# $(call describe,NAME,VERSION,LIBRARY) lets meson find what was built without it.
define describe
printf '%s\n' 'Name: $(1)' 'Description: $(1)' 'Version: $(2)' 'Cflags: $(INCLUDES)' \
	'Libs: -L$(CURDIR)/lib $(3)' >lib/pkgconfig/$(1).pc
endef

# $(call meson,OPTIONS,TARGETS)
define meson
echo '  LIB $@'
meson setup $(<D)/build $(<D) --cross-file cross.ini --default-library static --buildtype plain \
	--wrap-mode nodownload --auto-features disabled -Dc_args='$(FLAGS)' $(1) >$(<D)/log
ninja -j1 -C $(<D)/build $(2) >>$(<D)/log
endef

# Windows' own. mingw has slower ones, and its pow multiplies its way to a whole power, error and all.
MATH := pow exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh \
	cbrt hypot erf erfc fmod

lib/libmath.a: | ucrt.specs
	printf '%s\n' EXPORTS $(MATH) >math.def
	$(TARGET)-dlltool -d math.def -D ucrtbase.dll -l $@

# Without LUA_USE_C89, which Windows would get, math.log and the rest are as they are on Linux.
# Numbers are printed and read by mingw's code, since Windows' own rounds differently by version.
# os.tmpname makes its file, as it does on Linux.
TMPNAME := '-Dlua_tmpnam(path,error)=error = make_temporary(path, 1024)'

lib/liblua.a: src/lua/.unpacked
	cd src/lua/src && rm -f lua.c luac.c && sed -i '/^#define LUA_USE_C89/d' luaconf.h && \
		echo '#define DEB_HOST_MULTIARCH "windows"' >lua5.4-deb-multiarch.h && \
		cp lua.h luaconf.h lualib.h lauxlib.h lua5.4-deb-multiarch.h $(CURDIR)/include
	$(call compile,src,*.c,-O2 $(OWN_HEAP) -DLUA_COMPAT_5_3 -D__USE_MINGW_ANSI_STDIO \
		-DLUA_TMPNAMBUFSIZE=1024 $(TMPNAME))

lib/libcjson.a: src/cjson/.unpacked lib/liblua.a
	$(call compile,.,lua_cjson.c strbuf.c fpconv.c,-O2 $(OWN_HEAP) -fgnu89-inline -D__USE_MINGW_ANSI_STDIO)

lib/libcsv.a: src/csv/.unpacked
	cp src/csv/csv.h include
	$(call compile,.,libcsv.c,-O2)

lib/libzlib.a: src/zlib/.unpacked
	cp src/zlib/zlib.h src/zlib/zconf.h include
	$(call compile,.,adler32.c compress.c crc32.c deflate.c inf*.c trees.c zutil.c,-O2)

lib/libexpat.a: src/expat/.unpacked
	cd src/expat/expat/lib && touch expat_config.h && cp expat.h expat_external.h $(CURDIR)/include
	$(call compile,expat/lib,xmlparse.c xmlrole.c xmltok.c,-O2 -DXML_STATIC -DXML_DTD=1 -DXML_GE=1 \
		-DXML_NS -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234)
	$(call describe,expat,2.5.0,-lexpat)

lib/libzip.a: src/zip/.unpacked lib/libzlib.a
	echo '  LIB $@'
	sed -i 's/define strdup _strdup/define strdup heap_strdup/' src/zip/lib/compat.h
	echo 'char *heap_strdup(const char *);' >>src/zip/lib/compat.h
	cmake -S src/zip -B src/zip/build -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$(TARGET)-gcc \
		-DCMAKE_C_FLAGS='-specs=$(CURDIR)/ucrt.specs $(FLAGS) $(OWN_HEAP) -DWIN32_LEAN_AND_MEAN' \
		-DZLIB_LIBRARY=$(CURDIR)/lib/libzlib.a -DZLIB_INCLUDE_DIR=$(CURDIR)/include \
		$(patsubst %,-DBUILD_%=OFF,SHARED_LIBS TOOLS REGRESS EXAMPLES DOC) \
		$(patsubst %,-DENABLE_%=OFF,COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 LZMA) \
		-GNinja >src/zip/log 2>&1
	ninja -j1 -C src/zip/build zip >>src/zip/log
	cp src/zip/lib/zip.h src/zip/build/zipconf.h include
	cp src/zip/build/lib/libzip.a $@

lib/libpng.a: src/png/.unpacked lib/libzlib.a
	cd src/png && rm -f pngtest.c && cp scripts/pnglibconf.h.prebuilt pnglibconf.h && \
		cp png.h pngconf.h pnglibconf.h $(CURDIR)/include
	$(call compile,.,png*.c)

# Its Windows code maps a font. The plain code would hold it open, and so keep workers from starting.
FREETYPE_FILES := $(addprefix base/ft,init debug base bbox bdf bitmap glyph mm synth type1) \
	truetype/truetype cff/cff sfnt/sfnt psaux/psaux psnames/psnames pshinter/pshinter \
	smooth/smooth gzip/ftgzip ../builds/windows/ftsystem

lib/libfreetype.a: src/freetype/.unpacked lib/libzlib.a
	cd src/freetype/include && sed -i '/FT_CONFIG_OPTION_SVG$$/d' freetype/config/ftoption.h && \
		sed -i -E '/^FT_USE_MODULE/{/ (tt_|cff_|ps|sfnt|ft_smooth)/!d}' freetype/config/ftmodule.h
	cp -r src/freetype/include/. include/freetype2
	$(call compile,src,$(FREETYPE_FILES:=.c),-DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB)
	$(call describe,freetype2,24.3.18,-lfreetype)

lib/libfontconfig.a: src/fontconfig/.unpacked cross.ini lib/libfreetype.a lib/libexpat.a
	$(call meson,-Dc_args='$(FLAGS) -DXML_STATIC',src/libfontconfig.a)
	mkdir -p include/fontconfig && cp src/fontconfig/fontconfig/*.h include/fontconfig
	cp src/fontconfig/build/src/libfontconfig.a $@

lib/libpixman.a: src/pixman/.unpacked
	cd src/pixman/pixman && cp pixman.h pixman-version.h $(CURDIR)/include && \
		rm -f pixman-arm-*.c pixman-mips-*.c pixman-mmx.c pixman-sse2.c pixman-ssse3.c pixman-vmx.c
	$(call compile,pixman,$$(ls *.c | grep -v region.c),-DPACKAGE=pixman -DTLS=__thread)

CAIRO_FEATURES := IMAGE_SURFACE RECORDING_SURFACE OBSERVER_SURFACE MIME_SURFACE USER_FONT \
	PDF_SURFACE SVG_SURFACE PNG_FUNCTIONS FT_FONT FC_FONT
CAIRO_HAS := STDINT_H UINT64_T __UINT128_T CXX11_ATOMIC_PRIMITIVES FT_GLYPHSLOT_EMBOLDEN \
	FT_GLYPHSLOT_OBLIQUE FT_LOAD_SFNT_TABLE FT_GET_X11_FONT_FORMAT FT_GET_VAR_DESIGN_COORDINATES \
	FT_DONE_MM_VAR FCINIT
CAIRO_FILES := $$(cairo_sources) $$(cairo_pdf_sources) $$(cairo_svg_sources) $$(cairo_png_sources) \
	$$(cairo_ft_sources) $$(_cairo_font_subset_sources) $$(_cairo_pdf_operators_sources) \
	$$(_cairo_deflate_stream_sources)

# One thread draws, so cairo needs no locks, which a static build would never set up.
lib/libcairo.a: src/cairo/.unpacked $(patsubst %,lib/lib%.a,pixman png fontconfig)
	cd src/cairo/src && printf '#define CAIRO_%s 1\n' FEATURES_H $(CAIRO_FEATURES:%=HAS_%) >cairo-features.h && \
		cp cairo.h cairo-features.h cairo-deprecated.h ../cairo-version.h cairo-ft.h cairo-pdf.h \
		cairo-svg.h $(CURDIR)/include && \
		$(MAKE) --no-print-directory -f Makefile.sources \
		--eval 'list: ; @echo $$(sort $(CAIRO_FILES))' list >files
	$(call compile,src,@files,-DCAIRO_NO_MUTEX -DSIZEOF_VOID_P=8 -DSIZEOF_LONG=4 -DSIZEOF_INT=4 \
		-DSIZEOF_LONG_LONG=8 -D__USE_MINGW_ANSI_STDIO $(CAIRO_HAS:%=-DHAVE_%))

lib/libharfbuzz.a: src/harfbuzz/.unpacked
	cd src/harfbuzz/src && cp hb*.h $(CURDIR)/include
	$(call compile,src,harfbuzz.cc,-fno-exceptions -fno-rtti -fno-threadsafe-statics -DHB_MINI \
		-DHB_NO_BUFFER_SERIALIZE -DHB_NO_BUFFER_VERIFY -DHB_NO_MATH -DHB_NO_CFF -DHB_NO_DRAW \
		-fno-function-sections)

FRIBIDI_FLAGS := -DDONT_HAVE_FRIBIDI_CONFIG_H -DFRIBIDI_ENTRY=extern -DFRIBIDI_SIZEOF_INT=4

lib/libfribidi.a: src/fribidi/.unpacked
	cd src/fribidi/lib && rm -f *char-sets*.c && cp fribidi*.h $(CURDIR)/include
	$(call compile,lib,*.c,$(FRIBIDI_FLAGS) -DHAVE_STDLIB_H -DHAVE_STRING_H -DHAVE_STRINGIZE)

lib/libpcre2.a: src/pcre2/.unpacked
	cd src/pcre2/src && cp config.h.generic config.h && cp pcre2.h.generic pcre2.h && \
		cp pcre2_chartables.c.dist pcre2_chartables.c && cp pcre2.h $(CURDIR)/include && \
		rm -f pcre2_dftables.c pcre2_fuzzsupport.c pcre2_jit_test.c pcre2_printint.c
	$(call compile,src,$$(ls pcre2_*.c | grep -vE 'jit_m|ucptables'),-DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8 -DPCRE2_STATIC \
		-DSUPPORT_UNICODE)
	$(call describe,libpcre2-8,10.42,-lpcre2)

lib/libffi.a: src/ffi/.unpacked
	cd src/ffi && sed -e 's/@TARGET@/X86_WIN64/' -e 's/@HAVE_LONG_DOUBLE@/1/' \
		-e 's/@FFI_EXEC_TRAMPOLINE_TABLE@/0/' include/ffi.h.in >include/ffi.h && \
		printf '%s\n' '#define STDC_HEADERS 1' '#define FFI_HIDDEN(...)' >include/fficonfig.h && \
		sed -i 's/ FFI_HIDDEN\b\([^(]\|$$\)/\1/' include/*.h src/*.c src/x86/ffiw64.c && \
		sed -i 's/^FFI_HIDDEN //' src/*.c && cp include/ffi.h src/x86/ffitarget.h $(CURDIR)/include
	$(call compile,src,prep_cif.c types.c x86/ffiw64.c x86/win64.S,-I../include -Ix86)
	$(call describe,libffi,3.4.4,-lffi)

# Doug Lea's allocator, of which libffi has a copy, set to take its memory from heap.c.
lib/libheap.a: src/ffi/.unpacked
	mkdir -p src/ffi/heap && echo 'void *heap_extend(long long);' >src/ffi/heap/heap.c
	sed 's/^#ifdef _WIN32/#if 0/' src/ffi/src/dlmalloc.c >>src/ffi/heap/heap.c
	$(call compile,heap,heap.c,-O2 -UWIN32 -DUSE_DL_PREFIX -DHAVE_MMAP=0 -DMORECORE=heap_extend \
		-DMALLOC_ALIGNMENT=16ULL -DLACKS_UNISTD_H -Dmalloc_getpagesize=65536ULL \
		-DDEFAULT_GRANULARITY=0x100000ULL -DDEFAULT_TRIM_THRESHOLD=0x4000000ULL)

# Of GIO, Pango needs only the list model. The rest of it is not even configured.
lib/libglib.a: src/glib/.unpacked cross.ini lib/libpcre2.a lib/libffi.a lib/libzlib.a
	cp $(HERE)libintl.h include
	cd src/glib && sed -i -E -e "/^subdir\('(gio|gmodule|gthread|fuzzing|docs.*)'\)/d" \
		-e "s/^libintl = .*/libintl = disabler()/" -e "s/subproject\('proxy-libintl'\).*/declare_dependency()/" \
		meson.build
	$(call describe,zlib,1.2.13,-lzlib)
	$(call meson,-Dtests=false -Dglib_assert=false,glib/libglib-2.0.a gobject/libgobject-2.0.a)
	cd src/glib && cp --parents glib/*.h glib/deprecated/*.h gobject/*.h gio/glistmodel.h $(CURDIR)/include && \
		cp glib/glib.h glib/glib-object.h build/glib/glibconfig.h $(CURDIR)/include && \
		cp build/gobject/glib-enumtypes.h $(CURDIR)/include/gobject
	echo '#include <glib-object.h>' >include/gio/giotypes.h
	printf '%s\n' '#define __GIO_GIO_H_INSIDE__' '#include <gio/glistmodel.h>' >include/gio/gio.h
	cd src/glib && cp gio/glistmodel.c build && cp gio/glistmodel.h gio/gmarshal-internal.[ch] build && \
		cd build && $(CC) $(FLAGS) -I. -I../glib -DGIO_COMPILATION -c glistmodel.c gmarshal-internal.c && \
		$(TARGET)-ar rcs $(CURDIR)/$@ *.o $$(find glib gobject -name '*.obj')

PANGO_HAS := CAIRO CAIRO_FREETYPE CAIRO_PDF CAIRO_PNG FREETYPE FCWEIGHTFROMOPENTYPEDOUBLE
PANGO_VERSION := -DPANGO_BINARY_AGE=5012 -DPANGO_INTERFACE_AGE=12

lib/libpango.a: src/pango/.unpacked $(patsubst %,lib/lib%.a,glib cairo harfbuzz fribidi)
	cd src/pango/pango && touch config.h && \
		sed -e 's/#mesondefine \(.*MAJOR\)/#define \1 1/' -e 's/#mesondefine \(.*MINOR\)/#define \1 50/' \
		-e 's/#mesondefine \(.*MICRO\)/#define \1 12/' pango-features.h.meson >pango-features.h && \
		for kind in c h; do glib-mkenums --template pango-enum-types.$$kind.template \
		$$(sed -n "/^pango_headers/,/]/s/^  '\(.*\)',/\1/p" meson.build) >pango-enum-types.$$kind; done && \
		mkdir -p $(CURDIR)/include/pango && cp *.h $(CURDIR)/include/pango
	$(call compile,pango,$$(ls *.c | grep -vE 'win32|coretext|xft|ft2|-ot-|^break-|scanner|serial'), \
		-I.. -DPANGO_COMPILATION $(FRIBIDI_FLAGS) $(PANGO_VERSION) $(PANGO_HAS:%=-DHAVE_%) \
		-DSYSCONFDIR='""' -DLIBDIR='""')
