"""A scenario's error in the admin's language.

The engine and msgspec know only English, so each of their sentences is recognised by its message id.
"""

import re

from django.utils.translation import gettext, gettext_noop

_SENTENCES = (
    # These wrap another sentence, which is `inner`.
    gettext_noop("turn %(turn)s: %(inner)s"),
    gettext_noop("line %(line)s: JSON is malformed: %(inner)s"),
    gettext_noop("%(inner)s - at `$.%(place)s`"),
    # JSON.
    gettext_noop("the JSON is empty or ends too early"),
    gettext_noop("invalid character"),
    gettext_noop("trailing characters"),
    gettext_noop("trailing comma in %(container)s"),
    gettext_noop("object keys must be strings"),
    gettext_noop("expected %(marks)s or %(other)s"),
    gettext_noop("expected %(marks)s"),
    # Its shape.
    gettext_noop("Object contains unknown field `%(name)s`"),
    gettext_noop("Object missing required field `%(name)s`"),
    gettext_noop("Invalid enum value %(value)s"),
    gettext_noop("Expected `array` of length %(length)s, got %(found)s"),
    gettext_noop("Expected `array` of length %(length)s"),
    gettext_noop("Expected `%(wanted)s`, got `%(found)s`"),
    gettext_noop("Expected `%(wanted)s` %(bound)s"),
    # The position.
    gettext_noop("%(place)s: unknown %(name)s (known: %(known)s)"),
    gettext_noop("%(place)s: unknown %(name)s"),
    gettext_noop("%(place)s: cannot be given together with %(other)s"),
    gettext_noop("%(place)s: pick %(count)s different spells"),
    gettext_noop("%(place)s: more than %(most)s slots, or too many of one kind"),
    gettext_noop("%(place)s: levels run from 1 to %(most)s"),
    gettext_noop("%(place)s: level %(level)s allows rank %(most)s at most"),
    gettext_noop("%(place)s: %(points)s points spent at level %(level)s"),
    gettext_noop("%(place)s: %(value)s is above the maximum of %(most)s"),
    gettext_noop("%(place)s: they cost %(value)s, and the purse holds %(most)s"),
    gettext_noop("%(place)s: they take %(value)s slots of %(most)s"),
    gettext_noop("%(place)s: one of the group %(name)s at most"),
    gettext_noop("%(place)s: %(most)s of %(name)s at most"),
    gettext_noop("%(place)s: must be from %(least)s to %(most)s"),
    gettext_noop("%(place)s: must agree with %(other)s"),
    gettext_noop("%(place)s: he is not in a bush"),
    gettext_noop("%(place)s: more than %(most)s buffs"),
    gettext_noop("%(place)s: the two waves have passed each other"),
    # Its turns.
    gettext_noop("%(side)s is not offered %(choice)s (offered: %(offered)s)"),
    gettext_noop("%(side)s cannot learn %(name)s now"),
    gettext_noop("%(side)s cannot buy %(name)s now"),
    gettext_noop("%(side)s cannot sell %(name)s now"),
)
# The message quotes what was typed, and matching a long one could take minutes.
_LONGEST = 1000


def translated(message: str) -> str:
    """An unknown sentence stays in English."""
    for sentence in _SENTENCES if len(message) <= _LONGEST else ():
        if found := re.fullmatch(re.sub(r"%\\\((\w+)\\\)s", r"(?P<\1>.+?)", re.escape(sentence)), message):
            facts = found.groupdict()
            if "inner" in facts:
                facts["inner"] = translated(facts["inner"])
            return gettext(sentence) % facts
    return message
