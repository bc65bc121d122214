# make           build ./cachetool
# make example   pack, verify and unpack examples/cachesrc into build/example
# make test      run every test
# make lint      check formatting, run the linters and check go.mod (needs golangci-lint)
# make golden    refresh the example's codecs/, and rewrite the caches in golden/
# make fuzz      run each fuzz target in turn, for FUZZTIME
# make bench     measure speed; ONLY=pack,diff picks groups, and ONLY=help lists them
# make dist      build the release archives into dist/

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
FUZZTIME ?= 30s
PACKAGES ?= ./...
PLATFORMS ?= linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64

CACHETOOL := cachetool$(shell go env GOEXE)
EXAMPLE := build/example

# Go knows best what is out of date, so the program is phony too.
.PHONY: $(CACHETOOL) example test lint golden fuzz bench dist clean

$(CACHETOOL):
	go build -ldflags '-X cachetool/internal/cli.stampedVersion=$(VERSION)' -o $@ .

example: export CACHETOOL_BUILD_CACHE := off
example: $(CACHETOOL)
	rm -rf $(EXAMPLE)
	./$(CACHETOOL) pack examples/cachesrc $(EXAMPLE)/cache
	./$(CACHETOOL) verify $(EXAMPLE)/cache
	./$(CACHETOOL) unpack $(EXAMPLE)/cache $(EXAMPLE)/tree
	./$(CACHETOOL) pack $(EXAMPLE)/tree $(EXAMPLE)/again
	git diff --no-index --stat --exit-code $(EXAMPLE)/cache $(EXAMPLE)/again
	@echo "$(EXAMPLE)/cache and $(EXAMPLE)/again are the same, byte for byte."

test:
	go test $(PACKAGES)

lint:
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "run gofmt -w on:" $$unformatted; exit 1; }
	golangci-lint run $(PACKAGES)
	go mod tidy -diff

golden:
	go test ./golden -update

fuzz:
	@set -e; packages=$$(go list $(PACKAGES)); for package in $$packages; do \
		listing=$$(go test -list '^Fuzz' $$package); \
		for target in $$(echo "$$listing" | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x $$package; \
		done; \
	done

bench: $(CACHETOOL)
	go run ./internal/dev/bench -program $(CACHETOOL) -only '$(ONLY)' $(BENCHFLAGS)

dist:
	go run ./internal/dev/dist -version '$(VERSION)' -platforms $(PLATFORMS)

clean:
	rm -rf $(CACHETOOL) build dist
