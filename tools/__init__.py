"""Programs for maintainers: the renderer, training, benchmarks and screenshots."""
