# Archives for Linux, macOS and Windows: goreleaser release --snapshot --clean
version: 2
project_name: specverify

builds:
  - main: ./cmd/specverify
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, CHANGELOG.md, LICENSE, docs/*]

checksum:
  name_template: checksums.txt

changelog:
  disable: true # CHANGELOG.md is the record
