"""Measure hands, train the finger model and test it. See models/MODEL_CARD.md."""
