import html
import re

from matches.core.models import Match

ENGLISH = {"Accept-Language": "en"}


def codes(response):
    assert response.status_code == 200
    return re.findall(r'class="match-row [^"]+" href="/m/([^/]+)/"', response.text)


def link(response, rel):
    found = re.search(rf'rel="{rel}" href="([^"]+)"', response.text)
    return found and response.request["PATH_INFO"] + html.unescape(found[1])


def altered(match, **columns):
    Match.objects.filter(pk=match.pk).update(**columns)
    return match
