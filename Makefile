# Go, make and git are all that these targets need, unless one says otherwise.
PREFIX ?= $(HOME)/.local

export CGO_ENABLED ?= 0
export GOFLAGS := -trimpath -buildvcs=false

GOBUILD := go build -ldflags='-s -w'

.PHONY: build oss core-bundle engine-bundle install install-oss test test-oss clean

build: core-bundle engine-bundle
	$(GOBUILD) -o bin/wtk ./cmd/wtk

oss: core-bundle
	$(GOBUILD) -tags oss -o bin/wtk-oss ./cmd/wtk

core-bundle engine-bundle:
	go run ./cmd/internal/bundler $(@:-bundle=)

install: build
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/wtk "$(DESTDIR)$(PREFIX)/bin/wtk"

install-oss: oss
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/wtk-oss "$(DESTDIR)$(PREFIX)/bin/wtk-oss"

# The open-source tree must stand alone, so this tests a copy without the engine.
# TESTS narrows the run, such as `./cmd/wtk -run Edition`.
test-oss:
	copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && \
	git ls-files -z --cached --others --exclude-standard -- . ':!plugins/engine' | tar -cf - --null -T - | tar -xf - -C "$$copy" && \
	cd "$$copy" && $(MAKE) oss && WTK_TEST_BINARY="$$copy/bin/wtk-oss" go test -count=1 $(or $(TESTS),./...)

test: build
	WTK_TEST_BINARY="$(CURDIR)/bin/wtk" go test -count=1 ./...

clean:
	rm -rf bin dist cmd/wtk/bundle/*/*

# BENCH takes cmd/bench's flags, such as `-only latency`.
.PHONY: bench
bench: build
	go run ./cmd/bench $(BENCH)
ifeq ($(BENCH),)
	WTK_TEST_BINARY="$(CURDIR)/bin/wtk" go test -p 1 -run '^$$' -bench . -benchtime 3x ./host/... | grep -E '^(Benchmark|FAIL|panic)'
endif
