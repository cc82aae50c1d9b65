class RuleError(ValueError):
    """Something that the rules do not allow. The message names the cause."""


class BalanceError(ValueError):
    """Balance data that cannot be played. The message names the place in the data."""
