"""What a start of the site does with the shipped stages, which a new version may have changed."""

from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

import engine
from engine.challenges import Entry, shipped_course, shipped_lines
from matches.challenges.models import Challenge, Search
from matches.challenges.patches import digest_of, follow_live_patch, replayed
from matches.core.patches import pin


def adopt_shipped_course() -> None:
    """New stages arrive, and those that no admin has edited follow the shipped ones. It never searches."""
    # A new version's solver may find what the last one did not.
    Search.objects.filter(requested_at__lt=timezone.now() - timedelta(days=1)).delete()
    patch, course, lines = pin(engine.shipped_patch()), shipped_course(), shipped_lines()
    stored = {challenge.key: challenge for challenge in Challenge.objects.all()}
    for key, entry in course.items():
        challenge, content = stored.get(key), _content(entry)
        if not lines.get(key) or (challenge and not is_as_shipped(challenge)):
            continue
        fresh = {"lines": _plain(lines[key]), "patch_id": patch.digest, "shipped": digest_of(content)}
        if challenge is None or _is_outdated(challenge, fresh):
            Challenge.objects.update_or_create(key=key, defaults=content | fresh)
    follow_live_patch()
    for challenge in Challenge.objects.all():
        if is_as_shipped(challenge):
            if challenge.key not in course:  # No longer shipped, so it now belongs to the admin.
                Challenge.objects.filter(pk=challenge.pk).update(is_open=False, shipped="")
        elif challenge.is_open and not _holds(challenge):  # The rules have changed under it.
            Challenge.objects.filter(pk=challenge.pk).update(is_open=False)


def is_as_shipped(challenge: Challenge) -> bool:
    """Hiding a stage is not an edit."""
    names = ("chapter", "place", "definition", "texts")
    return challenge.shipped == digest_of({name: getattr(challenge, name) for name in names})


def _is_outdated(challenge: Challenge, fresh: dict[str, Any]) -> bool:
    differing = {name for name, value in fresh.items() if getattr(challenge, name) != value}
    return "shipped" in differing or (bool(differing) and not _holds(challenge))


def _holds(challenge: Challenge) -> bool:
    return not replayed(challenge, challenge.patch_id).unreached


def _content(entry: Entry) -> dict[str, Any]:
    return {
        "chapter": entry.chapter,
        "place": entry.place,
        "definition": _plain(entry.stage),
        "texts": _plain(entry.words),
    }


def _plain(value: object) -> object:
    """Return the value as a JSON column would give it back."""
    return msgspec.json.decode(msgspec.json.encode(value))
