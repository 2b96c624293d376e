GO ?= go
# Where the programs from conda-forge go. Only lint, e2e, bench and snapshot need them.
TOOLS ?= $(HOME)/.cache/podmoor/tools
PLUGIN_VERSION := $(shell sed -n 's/^version: //p' plugin.yaml)

.PHONY: build example test race fuzz docs lint e2e bench plugin snapshot clean

build:
	CGO_ENABLED=0 $(GO) build -trimpath -o bin/podmoor .

example: build
	bin/podmoor --patch fixtures/example/prod.yaml < fixtures/example/shop.yaml

test:
	$(GO) test ./...

race:
	$(GO) test -race ./...

FUZZFLAGS ?= -fuzztime 5m -fuzzminimizetime 1s
fuzz:
	$(GO) test ./internal/manifest -run '^$$' -fuzz FuzzSplit $(FUZZFLAGS)
	$(GO) test ./internal/manifest -run '^$$' -fuzz FuzzSkip $(FUZZFLAGS)
	$(GO) test ./internal/yamltree -run '^$$' -fuzz FuzzSurvey $(FUZZFLAGS)
	$(GO) test ./internal/patch -run '^$$' -fuzz FuzzLoad $(FUZZFLAGS)
	$(GO) test ./internal/yamledit -run '^$$' -fuzz FuzzSplice $(FUZZFLAGS)

# Rewrites the list of kinds, and the output shown in the manual's examples.
docs: build
	bin/podmoor kinds -o markdown > docs/kinds.md
	$(GO) test . -run TestManual -update

lint: $(TOOLS)/lint/bin/golangci-lint
	$(GO) vet -tags e2e,bench ./...
	$< run

e2e: build plugin $(TOOLS)/hosts/bin/helm $(TOOLS)/helm4/bin/helm $(TOOLS)/provider2/plugins
	PODMOOR_TOOLS=$(TOOLS) $(GO) test -tags e2e -count=1 -timeout 45m ./fixtures/e2e $(E2EFLAGS)

bench: build $(TOOLS)/hosts/bin/helm
	PATH="$(TOOLS)/hosts/bin:$$PATH" $(GO) run -tags bench ./fixtures/bench $(BENCHFLAGS)

# The packaged plugin holds its binary, so it drops the hook that builds one.
plugin: build
	rm -rf dist/podmoor
	mkdir -p dist/podmoor
	cp bin/podmoor LICENSE dist/podmoor/
	sed '/platformHooks:/,$$d' plugin.yaml > dist/podmoor/plugin.yaml
	tar -C dist -czf dist/podmoor-$(PLUGIN_VERSION).tgz podmoor

snapshot: $(TOOLS)/hosts/bin/helm
	$(TOOLS)/hosts/bin/goreleaser release --snapshot --clean

clean:
	rm -rf bin dist

conda = micromamba create --quiet --yes --channel conda-forge --prefix $(TOOLS)/$(1)

$(TOOLS)/lint/bin/golangci-lint:
	$(call conda,lint) golangci-lint=2.12.2

$(TOOLS)/hosts/bin/helm:
	$(call conda,hosts) kubernetes-helm=3.19.0 helmfile=1.5.2 terraform=1.15.5 terraform-provider-helm=3.1.2 \
		kustomize=5.8.1 go-yq=4.53.2 goreleaser=2.11.2 kubernetes-server=1.34.3 kubernetes-client=1.34.3 etcd=3.4.16

$(TOOLS)/helm4/bin/helm:
	$(call conda,helm4) kubernetes-helm=4.2.0

$(TOOLS)/provider2/plugins:
	$(call conda,provider2) terraform-provider-helm=2.17.0
