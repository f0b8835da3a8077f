LINT_VERSION := v2.15.0
LINT_DIR := .tools/golangci-lint-$(LINT_VERSION)
LINT := $(LINT_DIR)/golangci-lint
WINRES_VERSION := v0.3.3
WINRES := .tools/go-winres-$(WINRES_VERSION)/go-winres

# Debian's names for what Fyne builds and runs with, and for what drives the real window in tests.
BUILD_PACKAGES := gcc libc6-dev pkg-config libgl-dev libgl1-mesa-dri libx11-dev libxcursor-dev \
	libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev
WINDOW_PACKAGES := xvfb xdotool openbox wmctrl xclip imagemagick
DIST_PACKAGES := gcc-mingw-w64-x86-64

# Go's ./... passes over folders named testdata, and hidden ones.
PACKAGES := ./... ./.ci/dist ./testdata/conformance ./testdata/declare ./testdata/shared ./testdata/sketch ./export/testdata/troupe

RACE_TESTS := Worlds|NumberType|Signatures|TestTrees|Getters|Parameter|Embedding|OtherAgents|KeysBelong|KeysAndHandles|Custom|Duration|Interface|Thousand

# Go turns cgo off when it finds no C compiler, and the editor needs it.
export CGO_ENABLED := 1

.PHONY: run build test lint unit e2e screenshots bench fuzz dist build-packages window-packages
.NOTPARALLEL:

# Opens the editor. To name a workspace: make run ARGS='path/to/workspace tree'
run: build-packages
	go run ./cmd/espalier-editor $(ARGS)

build: build-packages
	go build -o .bin/ ./cmd/...

test: lint unit e2e

lint: build-packages $(LINT)
	go vet -tags e2e $(PACKAGES)
	$(LINT) run $(PACKAGES)

# The race detector makes tests five times slower. So it goes, with checkptr, only to those that use several
# goroutines, and those that reach into a game's structs through the runtime's unsafe.go.
unit: build-packages
	go test -timeout 40m ./... ./.ci/dist
	go test -race -gcflags='./...=-d=checkptr' -run '$(RACE_TESTS)' ./runtime
	go test -race -gcflags='./...=-d=checkptr' -run Workloads/decide ./runtime
	go test -race ./runtime/watch

e2e: build-packages window-packages
	go test -tags e2e -count=1 -timeout 40m ./editor/e2e

screenshots: build-packages window-packages
	go test -tags e2e -count=1 -timeout 40m -run 'Screenshots|TestTheTutorial' ./editor/e2e -args -screenshots "$(CURDIR)/docs/images"

bench:
	go test -p 1 -run '^$$' -bench . ./runtime/... ./workspace ./export/... ./editor

# Builds the release archives into .dist. To name the release: make dist VERSION=v1.2.0
dist: build-packages $(WINRES)
	@.ci/install-packages $(DIST_PACKAGES)
	rm -rf .dist
	go run ./.ci/dist -out .dist -winres $(WINRES) -version '$(VERSION)'

# Runs each fuzz target in turn. A failing input is saved below its package's testdata, and is a test from then on.
fuzz: build-packages
	@.ci/fuzz $(FUZZTIME)

build-packages:
	@.ci/install-packages $(BUILD_PACKAGES)

window-packages:
	@.ci/install-packages $(WINDOW_PACKAGES)

$(LINT):
	@echo "Installing golangci-lint $(LINT_VERSION) into .tools"
	GOBIN="$(CURDIR)/$(LINT_DIR)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(WINRES):
	@echo "Installing go-winres $(WINRES_VERSION) into .tools"
	GOBIN="$(CURDIR)/$(@D)" go install github.com/tc-hib/go-winres@$(WINRES_VERSION)
