"""Finding, following and reading single hands."""
