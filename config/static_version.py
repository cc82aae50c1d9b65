"""One version for all static files.

It goes in the folder's name rather than in each file's, so files can be cached for long while
ES modules, stylesheets and sprites still find each other by plain relative paths.
"""

import hashlib
from importlib.metadata import version
from pathlib import Path

LIBRARIES_WITH_STATIC_FILES = ("django", "django-allauth", "django-htmx")


def static_version(folder: Path) -> str:
    digest = hashlib.sha256()
    for library in LIBRARIES_WITH_STATIC_FILES:
        digest.update(version(library).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode())
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
