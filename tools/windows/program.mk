# sandbox.exe and its zip: the main Makefile's rules, with the cross-compiler. `make windows` runs it.
include tools/windows/heap.mk
TARGET := x86_64-w64-mingw32
override CC := $(TARGET)-gcc -specs=$(LIBRARIES)/ucrt.specs
override PLATFORM := windows glib
# Windows aligns the stack to 16 bytes, and gcc would store wider vectors there as if it did more.
# It would also check formats against the old printf, in place of mingw's.
override CFLAGS := -O2 -Wno-format -Wa,-muse-unaligned-vector-move -D__USE_MINGW_ANSI_STDIO
HEADERS := -isystem $(LIBRARIES)/include
override BIND_FLAGS = $(HEADERS) -DXML_STATIC -DSANDBOX_VERSION='"$(VERSION)"'
override PORT_FLAGS := $(HEADERS) -D_WIN32_WINNT=0x0a00
override CHECK_LIBRARIES := true
include Makefile

# A worker gets the heap and the statics of this code. See src/platform/windows/heap.c.
COPIED := $(call objects,$(filter-out src/draw/% src/platform/%,$(CORE) $(HOST)))
MARKS := $(BUILD)/src/platform/windows/statics
NOT_COPIED := $(filter-out $(COPIED) $(MARKS)_%,$(call objects,$(CORE) $(HOST)))
$(COPIED): CPPFLAGS += $(OWN_HEAP)
$(COPIED) $(NOT_COPIED): tools/windows/program.mk $(LIBRARIES)/ready

$(BUILD)/manifest.o: tools/windows/sandbox.manifest
	@echo '1 24 "$<"' | $(TARGET)-windres -o $@

$(BUILD)/sandbox.exe: $(MARKS)_first.o $(COPIED) $(MARKS)_last.o $(NOT_COPIED) \
		$(BUILD)/embedded.o $(BUILD)/manifest.o
	@echo '  LD  $@'
	@$(CC) -s -static -Wl,--stack,0x800000,--no-insert-timestamp -o $@ -L$(LIBRARIES)/lib \
		$(MARKS)_first.o $(COPIED) -lcjson -llua -lzip -lheap $(MARKS)_last.o \
		$(filter-out $(COPIED) $(MARKS)_%,$^) \
		-lcsv -lpango -lcairo -lharfbuzz -lfribidi -lfontconfig -lfreetype -lpixman -lpng -lexpat \
		-lglib -lpcre2 -lffi -lzlib -lmath -lws2_32 -lole32 -luuid -lwinmm -lshlwapi

FONT := /usr/share/fonts/truetype/wqy/wqy-microhei.ttc
MANUAL := README.md $(call find,docs,*.md) $(call find,docs,*.png)
TREE := $(BUILD)/sandbox-$(VERSION)

# Debian's notices point to its folder of common licences, so that goes too.
$(ARCHIVE): $(BUILD)/sandbox.exe tools/windows/fonts.conf $(MANUAL)
	@echo '  ZIP $@'
	@rm -rf $(TREE) $@ && mkdir -p $(TREE)/fonts
	@cp $< $(TREE) && cp --parents $(EXAMPLES) $(MANUAL) $(TREE)
	@cp $(FONT) tools/windows/fonts.conf $(TREE)/fonts
	@cp -r $(LIBRARIES)/licences $(TREE) && cp -rL /usr/share/common-licenses $(TREE)/licences/common
	@for package in fonts-wqy-microhei mingw-w64-common gcc-mingw-w64-base; do \
		cp /usr/share/doc/$$package/copyright $(TREE)/licences/$$package.txt || exit; done
	@cd $(BUILD) && zip -qrX $(abspath $@) $(notdir $(TREE))
