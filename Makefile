PREFIX ?= /usr/local
BIN := .build/release/fsmcheck

# Homebrew's folders are not on the compiler's search paths.
ifeq ($(shell uname),Darwin)
  BREW := $(shell brew --prefix 2>/dev/null)
  export CPATH := $(BREW)/include:$(CPATH)
  export LIBRARY_PATH := $(BREW)/lib:$(LIBRARY_PATH)
endif

.PHONY: run test build install uninstall setup lint format bench fuzz

# The examples are small, so optimising would cost far more time than it saves.
run: setup
	swift build --product fsmcheck
	.build/debug/fsmcheck specs/

# Plain `swift test` would build the plugins too, and for them a second copy of every module.
test: setup
	swift build --product fsmcheckPackageTests $(SWIFT_FLAGS)
	swift test --skip-build

build: setup
	swift build -c release --product fsmcheck

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 $(BIN) "$(DESTDIR)$(PREFIX)/bin/fsmcheck"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/fsmcheck"

setup:
	@.ci/packages

lint:
	swift format lint --strict --recursive --parallel Package.swift Sources Tests

format:
	swift format --in-place --recursive --parallel Package.swift Sources Tests

# With BASELINE=<commit>, each figure is printed beside that commit's. See docs/benchmarks.md.
bench: build
	swift build -c release --product throughput
	swift build -c release --product simulated-throughput
	Tests/Benchmarks/run

fuzz:
	Tests/Fuzz/run
