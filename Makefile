# Go, make and git are all that these targets need, unless one says otherwise.
PREFIX ?= $(HOME)/.local

export CGO_ENABLED ?= 0
export GOFLAGS := -trimpath -buildvcs=false

GOBUILD := go build -ldflags='-s -w'

.PHONY: build oss core-bundle engine-bundle install test clean

build: core-bundle engine-bundle
	$(GOBUILD) -o bin/wtk ./cmd/wtk

oss: core-bundle
	$(GOBUILD) -tags oss -o bin/wtk-oss ./cmd/wtk

core-bundle engine-bundle:
	go run ./cmd/internal/bundler $(@:-bundle=)

install: build
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/wtk "$(DESTDIR)$(PREFIX)/bin/wtk"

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
