from tests.ladder.conftest import lee, rival

__all__ = ["lee", "rival"]
