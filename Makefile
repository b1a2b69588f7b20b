GO ?= go
GOLANGCI_LINT ?= $(GO) run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
# The puzzle that "make compare" and "make profile" run on: a name or a piece file.
PUZZLE ?= edge:7x7
SUITE ?= quick
FUZZTIME ?= 30s
YARDSTICK_TIME ?= 30s
# Property tests draw the same cases on every run. Another seed draws new ones.
export RAPID_SEED ?= 1
export RAPID_NOFAILFILE := true

GENERATOR := internal/kernelgen
EDGEWISE := bin/edgewise

.PHONY: build demo test race lint cross generate fuzz compare compare-counts compare-repair bench profile

build:
	$(GO) build -o $(EDGEWISE) ./cmd/edgewise

demo: build
	@printf '\n== The backtracker solves the hardest 7x7, then counts every solution of a 6x6\n'
	$(EDGEWISE) solve edge:7x7 --strategy backtrack
	$(EDGEWISE) count edge:6x6
	@printf '\n== SAT solves a 12x12 from scattered pins\n'
	$(EDGEWISE) solve edge:12x12 --pins 30 --strategy sat
	@printf '\n== The hybrid finds a 12x12 with no pins too large, and hands it to the GA\n'
	$(EDGEWISE) solve edge:12x12 --time 3s
	@printf '\n== The most prisoners on a 13x13 board, proved\n'
	$(EDGEWISE) solve prisoners:13

test:
	$(GO) test ./...
	$(GO) test -tags noasm ./backtrack/... ./ga/... ./internal/beam

# The detector slows a search tenfold, so each property gets few cases and the slowest tests stand aside.
race:
	RAPID_CHECKS=25 GORACE=atexit_sleep_ms=0 $(GO) test -race -short ./...

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; exit 1; }
	$(GO) build ./...
	$(GO) vet ./...
	$(GOLANGCI_LINT) run
	cd $(GENERATOR) && $(GO) vet . && $(GOLANGCI_LINT) run

# Only whether it compiles matters, so the optimiser is off.
cross:
	for target in darwin/arm64 windows/amd64 linux/386; do \
		CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/} $(GO) build -gcflags='all=-N -l -dwarf=false' ./... || exit 1; \
	done

generate:
	$(GO) generate ./...

fuzz:
	for dir in $$($(GO) list ./...); do for target in $$($(GO) test -list '^Fuzz' $$dir | grep '^Fuzz'); do \
		$(GO) test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $$dir || exit 1; \
	done; done

compare:
	$(GO) test ./bench -run '^$$' -bench Rowscan -benchtime 6x -hints '$(abspath $(HINTS))' \
		-puzzle '$(if $(wildcard $(PUZZLE)),$(abspath $(PUZZLE)),$(PUZZLE))'

compare-counts:
	$(GO) test ./bench -run '^$$' -bench WholeCounts -benchtime 1x -timeout 1h

compare-repair:
	$(GO) test ./bench -run '^$$' -bench Repair -benchtime 1x -timeout 1h -yardstick-time $(YARDSTICK_TIME)

bench: build
	$(EDGEWISE) bench --suite $(SUITE) --html bin/report.html --csv bin/rows.csv

profile: build
	$(EDGEWISE) count '$(PUZZLE)' --threads 1 --time 5s --profile cpu --profile-dir bin || test $$? = 3
	$(GO) tool pprof -top -nodecount 15 $(EDGEWISE) bin/cpu.pprof
