# `make web` builds the engine of `--page`: the program as WebAssembly, in an HTML file that lacks
# only a script. From then on it is kept up to date, and embedded in the program.
WEB_LIBRARIES = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/sandbox/web-$(shell cksum <tools/web/libraries.mk | cut -d' ' -f1)
WEB := build/web
WEB_LINK := -O2 -sMODULARIZE -sENVIRONMENT=worker -sINVOKE_RUN=0 -sEXIT_RUNTIME -sDYNAMIC_EXECUTION=0 \
	-sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB -sFORCE_FILESYSTEM \
	-sEXPORTED_RUNTIME_METHODS=FS,callMain,allocateUTF8 -sEXPORTED_FUNCTIONS=_main,_malloc
ESBUILD := esbuild --bundle --minify --log-level=warning --target=es2022 --charset=utf8

.PHONY: web test-web lint-js format-js

web:
	@tools/packages.sh install build run web
	@$(MAKE) --no-print-directory all PAGE_ENGINE=$(WEB)/page.html

$(WEB)/libraries: tools/web/libraries.mk
	@mkdir -p '$(WEB_LIBRARIES)' $(@D)
	@test -f '$(WEB_LIBRARIES)/ready' || \
		{ $(MAKE) -s -C '$(WEB_LIBRARIES)' -f '$(CURDIR)/$<' && touch '$(WEB_LIBRARIES)/ready'; }
	@touch $@

# Debian's emscripten looks for its own modules only on NODE_PATH.
$(WEB)/%: export NODE_PATH := /usr/share/nodejs

# Emscripten keeps a POSIX file system in memory, so the files are those of that back end.
ifeq ($(PLATFORM),web)
$(BUILD)/src/host/main.o: CPPFLAGS += -DSANDBOX_MAIN='"sandbox.app.page.session"'
else ifeq ($(BUILD),build)
$(WEB)/engine.js: $(WEB)/libraries FORCE
	@$(MAKE) -s all BUILD=$(WEB) PROGRAM=$@ CC=emcc CFLAGS=-O2 PLATFORM=web DRAW=web PORT_PACKAGES= \
		PORTED='src/platform/posix/files.c src/platform/web/text.c' \
		PORT_FLAGS=-D_GNU_SOURCE CHECK_LIBRARIES=true EXAMPLES= PAGE_ENGINE= LDFLAGS='$(WEB_LINK)' \
		BIND_FLAGS='-isystem $(WEB_LIBRARIES)/include -DSANDBOX_VERSION=\"$(VERSION)\"' \
		LIBS='$(patsubst %,$(WEB_LIBRARIES)/lib/lib%.a,cjson lua csv zip zlib expat)'

$(WEB)/page.html: $(WEB)/engine.js tools/web/assemble.sh \
		$(filter-out %.c,$(call find,src/platform/web src/draw/web,*))
	@echo '  WEB $@'
	@$(ESBUILD) src/platform/web/engine/worker.js --alias:sandbox-engine=./$< --outfile=$(@D)/worker.js
	@$(ESBUILD) src/platform/web/page/main.js --outfile=$(@D)/main.js
	@tools/web/assemble.sh $(@D) '$(WEB_LIBRARIES)/licences' >$@
endif

# It needs playwright-core on NODE_PATH.
test-web: web
	@tools/packages.sh install page
	SANDBOX='$(abspath $(PROGRAM))' node --test-reporter=spec $(or $(ONLY),tests/web/page.test.js)

JS_FILES := $(call find,src/platform/web src/draw/web tests/web tools/web,*[jt]s) \
	tests/bench/peers/page.js
PRETTIER := prettier --log-level warn --print-width 100 $(JS_FILES) src/platform/web/page/page.css

lint: lint-js
format: format-js

lint-js:
	$(PRETTIER) --check
	eslint --config tools/web/eslint.config.mjs $(filter-out %.ts,$(JS_FILES))
	tsc --project src/platform/web

format-js:
	$(PRETTIER) --write
