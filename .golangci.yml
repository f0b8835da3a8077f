version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
formatters:
  enable: [gofmt]
