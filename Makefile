# docs/contributing.md describes the targets.
VERSION := 0.2.0
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
BUILD ?= build
PROGRAM ?= sandbox
TARBALL ?= sandbox-$(VERSION).tar.gz

# Fused multiply-adds would make results depend on the compiler and the processor. Nothing traps
# on floating point, and saying so lets loops with comparisons be vectorised; no result changes.
BASE_FLAGS := -std=c11 -Wall -Wextra -ffp-contract=off -fno-trapping-math -Isrc

# A port sets these: its folders in src/platform and src/draw, and what those link.
PLATFORM := posix glib
DRAW := cairo
PORT_PACKAGES := pangocairo libedit
WORKBOOKS := libzip expat
PACKAGES := lua5.4 lua5.4-cjson $(WORKBOOKS)
CC_FOR_BUILD ?= cc

includes = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1)))
BIND_FLAGS = $(call includes,$(PACKAGES)) -DSANDBOX_VERSION='"$(VERSION)"'
PORT_FLAGS = $(call includes,$(PORT_PACKAGES)) -D_GNU_SOURCE
LIBS = $(shell pkg-config --libs $(PACKAGES) $(PORT_PACKAGES)) -lcsv -lm
SANITIZE := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

find = $(sort $(shell find $(1) -type f -name '$(2)' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
CORE := $(call find,src/base src/numeric src/count src/kernel $(DRAW:%=src/draw/%),*.c)
PORTED := $(call find,$(PLATFORM:%=src/platform/%),*.c)
BARE := $(filter-out $(addprefix %/,$(notdir $(PORTED))),$(call find,src/platform/bare,*.c))
BIND := $(filter-out $(if $(DRAW),,src/bind/canvas.c) $(if $(WORKBOOKS),,src/bind/xlsx%), \
	$(call find,src/bind,*.c))
HOST := $(wildcard src/platform/*.c) $(PORTED) $(BARE) $(BIND) $(call find,src/host,*.c)
C_TESTS := $(call find,tests/kernel,*.c)
C_FILES := $(call find,src tests tools,*.[ch])
EXAMPLES := $(call find,scripts config,[!.]*)
PAGE_ENGINE = $(if $(filter build,$(BUILD)),$(wildcard build/web/page.html))
EMBEDDED := $(call find,lua,*.lua) $(EXAMPLES) $(PAGE_ENGINE)

.PHONY: all demo test test-c test-lua test-cli test-sanitized test-builds test-bare sanitized \
	fuzz fuzz-replay lint format bench conformance surface install uninstall dist deb clean \
	windows test-windows libraries FORCE
.DELETE_ON_ERROR:

all: $(PROGRAM)

CHECK_LIBRARIES = CC='$(CC)' tools/packages.sh check build

libraries:
	@$(CHECK_LIBRARIES)

$(PROGRAM): $(call objects,$(CORE) $(HOST)) $(BUILD)/embedded.o
	@echo '  LD  $@'
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

# Kernels and numerics get no library's flags, so the build itself keeps them plain C.
$(BUILD)/src/draw/%.o $(BUILD)/tests/%.o $(call objects,$(PORTED)): LAYER_FLAGS = $(PORT_FLAGS)
$(BUILD)/src/bind/%.o $(BUILD)/src/host/%.o: LAYER_FLAGS = $(BIND_FLAGS)

$(BUILD)/%.o: %.c Makefile | libraries
	@mkdir -p $(@D)
	@echo '  CC  $<'
	@$(CC) $(BASE_FLAGS) $(LAYER_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# A generated list is replaced only when it differs, so that an idle build stays idle.
define generate
@mkdir -p $(@D)
@new=$@.$$$$ && $(1) >$$new && if cmp -s $$new $@; then rm $$new; else mv $$new $@; fi
endef

$(BUILD)/embed: tools/embed.c | libraries
	@mkdir -p $(@D)
	@$(CC_FOR_BUILD) -O1 -o $@ $<

$(BUILD)/embedded.c: $(BUILD)/embed $(PAGE_ENGINE) FORCE
	$(call generate,$< $(EMBEDDED))

$(BUILD)/embedded.o: $(BUILD)/embedded.c
	@$(CC) -Isrc $(CFLAGS) -c -o $@ $<

$(BUILD)/modules.inc: FORCE
	$(call generate,printf 'MODULE(%s)\n' `cat $(BIND) | sed -n 's/^int luaopen_sandbox_\([a-z0-9_]*\).*{$$/\1/p'`)

$(BUILD)/src/host/state.o: $(BUILD)/modules.inc
$(BUILD)/src/host/state.o: LAYER_FLAGS = $(BIND_FLAGS) -I$(BUILD)

$(BUILD)/suites.inc: FORCE
	$(call generate,printf 'SUITE(%s)\n' $(patsubst %_test.c,%,$(notdir $(filter %_test.c,$(C_TESTS)))))

$(BUILD)/tests/kernel/main.o: $(BUILD)/suites.inc
$(BUILD)/tests/kernel/main.o: CPPFLAGS += -I$(BUILD)

$(BUILD)/check: $(call objects,$(CORE) src/platform/posix/container.c $(C_TESTS))
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs check pangocairo) -lm

demo:
	@CC='$(CC)' tools/packages.sh install build run
	@$(MAKE) --no-print-directory all
	./$(PROGRAM) scripts/flow_bench.lua

test:
	@CC='$(CC)' tools/packages.sh install build run test
	@$(MAKE) --no-print-directory test-c test-lua test-cli

# ONLY narrows a target: a suite's name for test-c, a list of files for the others.
test-c: $(BUILD)/check
	$(if $(ONLY),CK_RUN_SUITE=$(ONLY)) $(BUILD)/check

test-lua: $(PROGRAM)
	./$(PROGRAM) tests/support/specs.lua --only '$(or $(ONLY),tests/lua)'

test-cli: $(PROGRAM)
	@./$(PROGRAM) tests/support/transcripts.lua \
		--only '$(or $(ONLY),$(call find,tests/cli,*.t) README.md $(call find,docs,*.md))'

SANITIZED := $(BUILD)/sanitized/sandbox
MAKE_SANITIZED = $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized PROGRAM=$(SANITIZED) \
	CFLAGS='-O1 -g $(SANITIZE)'
export LSAN_OPTIONS := suppressions=tests/support/leaks.txt:print_suppressions=0

test-sanitized:
	@+CK_TIMEOUT_MULTIPLIER=10 $(MAKE_SANITIZED) test-c

# ONLY names targets in tests/fuzz. CASES and SEED give another run; REPLAY=FILE shows one finding.
FUZZ := $(addprefix fuzz-,$(or $(ONLY),$(basename $(notdir $(call find,tests/fuzz,*.lua)))))

fuzz: $(if $(REPLAY),fuzz-replay,$(FUZZ))

fuzz-replay: sanitized
	@$(SANITIZED) tests/support/fuzz.lua --replay '$(REPLAY)'

fuzz-%: sanitized
	@$(SANITIZED) tests/support/fuzz.lua --target $* --keep '$(BUILD)/fuzz' \
		--cases $(or $(CASES),60) --seed $(or $(SEED),1)

sanitized:
	@+$(MAKE_SANITIZED) all

# gcc and clang, unoptimised and optimised, with and without vector registers.
BUILDS := gcc-O2 gcc-O0 clang-O2 clang-O0 gcc-O2-portable

test-builds: $(BUILDS:%=$(BUILD)/%/sandbox)
	@tools/same_bytes.sh $^

$(BUILD)/%/sandbox: FORCE
	@$(MAKE) -s all BUILD=$(@D) PROGRAM=$@ CC=$(word 1,$(subst -, ,$*)) \
		CFLAGS='-$(word 2,$(subst -, ,$*)) -Werror $(if $(findstring portable,$*),-DSANDBOX_PORTABLE)' >/dev/null

# With ISO C for a platform and no canvas, the numbers must still be the same.
test-bare: $(PROGRAM)
	@$(MAKE) -s all BUILD=$(BUILD)/bare PROGRAM=$(BUILD)/bare/sandbox CFLAGS='-O0 -Werror' \
		PLATFORM=bare DRAW= WORKBOOKS= PORT_PACKAGES= PORT_FLAGS= >/dev/null
	@rm -rf $(BUILD)/bare/out && mkdir -p $(BUILD)/bare/out/bare
	$(BUILD)/bare/sandbox $(OWN_MODEL) --out $(BUILD)/bare/out/bare >$(BUILD)/bare/out/bare.txt
	./$(PROGRAM) $(OWN_MODEL) --out $(BUILD)/bare/out/full | diff - $(BUILD)/bare/out/bare.txt
	diff -s $(BUILD)/bare/out/full/own_model.json $(BUILD)/bare/out/bare

test-bare: OWN_MODEL := tests/support/numbers.lua --script scripts/own_model.lua --quiet

# The libraries take minutes to build, so they are kept outside the checkout, under a name that
# changes with their recipe.
WINDOWS_RECIPE := $(addprefix tools/windows/,libraries.mk heap.mk libintl.h ../debian_source.sh)
WINDOWS_LIBRARIES ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/sandbox/windows-$(firstword \
	$(shell cat $(WINDOWS_RECIPE) | cksum))
WINDOWS_ZIP := sandbox-$(VERSION)-windows.zip

windows: web
	@tools/packages.sh install windows run
	@mkdir -p '$(WINDOWS_LIBRARIES)'
	@test -f '$(WINDOWS_LIBRARIES)/ready' || \
		$(MAKE) -s -C '$(WINDOWS_LIBRARIES)' -f '$(CURDIR)/tools/windows/libraries.mk'
	@$(MAKE) -s -f tools/windows/program.mk BUILD=$(BUILD)/windows LIBRARIES='$(WINDOWS_LIBRARIES)' \
		PAGE_ENGINE=$(WEB)/page.html ARCHIVE=$(WINDOWS_ZIP) $(WINDOWS_ZIP)

# ONLY names parts: scripts, specs, transcripts or bench; or single tests.
test-windows: windows $(PROGRAM)
	@tools/packages.sh install test wine
	@tools/windows/test.sh $(WINDOWS_ZIP) $(ONLY)

lint: $(BUILD)/suites.inc $(BUILD)/modules.inc
	@tools/packages.sh check lint
	clang-format --dry-run -Werror $(or $(filter %.c %.h,$(ONLY)),$(C_FILES))
	printf '%s\n' $(filter-out src/platform/windows/% src/platform/web/% src/draw/web/%,$(filter %.c,$(or $(ONLY),$(C_FILES)))) | \
		xargs -r -P2 -I{} \
		clang-tidy --quiet {} -- $(BASE_FLAGS) $(BIND_FLAGS) $(PORT_FLAGS) -I$(BUILD) -fno-caret-diagnostics
	stylua --check lua scripts tests
	luacheck --quiet --no-color lua scripts tests
	lua-language-server --check=. --logpath=$(abspath $(BUILD))/types \
		--metapath=$(abspath $(BUILD))/types/meta

format:
	clang-format -i $(C_FILES)
	stylua lua scripts tests

bench: $(PROGRAM)
	@tools/packages.sh check bench
	@./$(PROGRAM) tests/support/bench.lua --only '$(or $(ONLY),$(sort $(wildcard tests/bench/*.lua)))'

# honesty.lua takes ten minutes, so it runs only when ONLY names it.
conformance: $(PROGRAM)
	@test -d '$(DATA)' || { echo 'usage: make conformance DATA=DIR' >&2; exit 2; }
	SANDBOX_DATA='$(DATA)' ./$(PROGRAM) tests/support/specs.lua \
		--only '$(or $(ONLY),$(filter-out %/honesty.lua,$(sort $(wildcard tests/conformance/*.lua))))'

surface: $(PROGRAM)
	./$(PROGRAM) -e 'sandbox.save("$(CURDIR)/tests/data/released/$(VERSION).json", require("tests.support.surface").find())'

ROOT = $(DESTDIR)$(PREFIX)

install: $(PROGRAM)
	install -D -m 755 $(PROGRAM) '$(ROOT)/bin/sandbox'
	install -D -m 644 docs/sandbox.1 '$(ROOT)/share/man/man1/sandbox.1'
	install -D -m 644 tools/completion.bash '$(ROOT)/share/bash-completion/completions/sandbox'
	@for file in $(EXAMPLES) README.md $(call find,docs,*.md) $(call find,docs,*.png); do \
		install -D -m 644 $$file '$(ROOT)/share/sandbox/'$$file || exit; done

uninstall:
	rm -f '$(ROOT)/bin/sandbox' '$(ROOT)/share/man/man1/sandbox.1' \
		'$(ROOT)/share/bash-completion/completions/sandbox'
	rm -rf '$(ROOT)/share/sandbox'

dist:
	tar --sort=name --owner=0 --group=0 --transform 's,^,sandbox-$(VERSION)/,' \
		-czf '$(TARBALL)' Makefile README.md .ci .clang-format .clang-tidy .gitignore \
		.luacheckrc .luarc.json .stylua.toml config docs lua out/.gitkeep scripts src tests tools

deb: web
	@rm -rf $(BUILD)/deb
	@$(MAKE) -s install PREFIX=/usr DESTDIR='$(abspath $(BUILD))/deb/debian/sandbox'
	@package=$$(tools/deb.sh $(BUILD)/deb $(VERSION)) && mv -v "$$package" .

include tools/web/web.mk

clean:
	rm -rf $(BUILD) $(PROGRAM)

-include $(call find,$(BUILD)/src $(BUILD)/tests,*.d)
