"""The window's side of phones: their codes, and the questions that they raise."""
