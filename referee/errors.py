"""The product's own errors."""


class RefereeError(Exception):
    """Bad input or a fault that the user can mend. The message names the cause and the remedy."""
