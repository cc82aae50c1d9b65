"""Environment variables, with an error that names the one that is wrong."""

import logging
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

env = environ.Env()


def data_folder() -> Path:
    folder = Path(env.str("IBLOL_DATA_DIR", "") or user_data_path("ib-lol-talk", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error) from error
    return folder


def unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"Cannot keep data in {folder}: {error.strerror}. Check IBLOL_DATA_DIR.")


def whole_number(name: str, default: int) -> int:
    text = env.str(name, "").strip() or str(default)
    if not text.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {text!r}.")
    return int(text)


def url(name: str, *schemes: str) -> str:
    """Empty if it is not set. The error leaves out the value, which may hold a password."""
    text: str = env.str(name, "")
    if text and text.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with one of: {'://, '.join(schemes)}://")
    return text


def log_level() -> str:
    level: str = env.str("IBLOL_LOG_LEVEL", "").upper() or "WARNING"
    if level not in logging.getLevelNamesMapping():
        raise ImproperlyConfigured(f"IBLOL_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR, not {level!r}.")
    return level
