"""Rounds as traces, with gaps and noise and no pixels, to try the state machine on."""
