# The libraries of the page's engine, from Debian 12's source packages. Run it in an empty folder;
# it leaves include/, lib/ and licences/ there.
HERE := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
FLAGS := -O2 -w -DNDEBUG -I. -I$(CURDIR)/include
unexport CFLAGS CPPFLAGS LDFLAGS

.PHONY: all
.SECONDARY:
.SILENT:
all: $(patsubst %,lib/lib%.a,lua cjson csv zlib expat zip)
	cp /usr/share/emscripten/system/lib/libc/musl/COPYRIGHT licences/musl.txt
	rm -rf src apt

package_lua := lua5.4
package_cjson := lua-cjson
package_csv := libcsv
package_zip := libzip

src/%/.unpacked:
	echo '  GET $*'
	mkdir -p include lib licences
	$(HERE)../debian_source.sh $(or $(package_$*),$*) src/$*
	cp src/$*/debian/copyright licences/$*.txt
	touch $@

# In a recipe for lib/libNAME.a: $(call compile,FOLDER,FILES,FLAGS), with FOLDER under its source.
define compile
echo '  LIB $@'
cd $(<D)/$(1) && emcc $(FLAGS) $(3) -c $(2) && emar rcs $(CURDIR)/$@ *.o
endef

lib/liblua.a: src/lua/.unpacked
	cd src/lua/src && rm -f lua.c luac.c && \
		echo '#define DEB_HOST_MULTIARCH "web"' >lua5.4-deb-multiarch.h && \
		cp lua.h luaconf.h lualib.h lauxlib.h lua5.4-deb-multiarch.h $(CURDIR)/include
	$(call compile,src,*.c,-O3 -DLUA_COMPAT_5_3)

lib/libcjson.a: src/cjson/.unpacked lib/liblua.a
	$(call compile,.,lua_cjson.c strbuf.c fpconv.c,-fgnu89-inline)

lib/libcsv.a: src/csv/.unpacked
	cp src/csv/csv.h include
	$(call compile,.,libcsv.c)

lib/libzlib.a: src/zlib/.unpacked
	cp src/zlib/zlib.h src/zlib/zconf.h include
	$(call compile,.,adler32.c compress.c crc32.c deflate.c inf*.c trees.c zutil.c)

lib/libexpat.a: src/expat/.unpacked
	cd src/expat/expat/lib && touch expat_config.h && cp expat.h expat_external.h $(CURDIR)/include
	$(call compile,expat/lib,xmlparse.c xmlrole.c xmltok.c,-DXML_POOR_ENTROPY -DXML_DTD=1 \
		-DXML_GE=1 -DXML_NS -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234)

# Its own configuration takes minutes here, and gets the sizes of types wrong.
ZIP_FILES := `ls *.c | grep -Ev 'bzip2|xz|crypto|aes|win32|uwp'`
ZIP_FEATURES := FILENO FSEEKO FTELLO LOCALTIME_R SNPRINTF STRCASECMP STRDUP STRTOLL STRTOULL \
	STDBOOL_H STRINGS_H UNISTD_H

lib/libzip.a: src/zip/.unpacked lib/libzlib.a
	printf '#include <inttypes.h>\n#define LIBZIP_VERSION ""\n#define _Nullable\n#define _Nonnull\n' \
		>include/zipconf.h
	for type in int8 uint8 int16 uint16 int32 uint32 int64 uint64; do \
		echo "typedef $${type}_t zip_$${type}_t;"; done >>include/zipconf.h
	grep '^#define ZIP_U*INT' src/zip/cmake-zipconf.h.in >>include/zipconf.h
	cp src/zip/lib/zip.h include
	cd src/zip/lib && touch config.h && \
		echo 'const char *const _zip_err_str[1]; const int _zip_nerr_str, _zip_err_type[1];' >zip_err_str.c
	$(call compile,lib,$(ZIP_FILES),-Os -DSIZEOF_OFF_T=8 -DSIZEOF_SIZE_T=4 $(ZIP_FEATURES:%=-DHAVE_%))
