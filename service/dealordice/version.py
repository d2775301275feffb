"""The release's number. The package's metadata is built from it."""

VERSION = "1.3.0"
