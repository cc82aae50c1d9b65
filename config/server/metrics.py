"""/metrics, for Prometheus. Loopback is not trusted: behind a proxy, everybody comes from there."""

from collections import Counter
from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from matches.api.playing.socket import BotSocket
from matches.core.models import Match
from matches.play.consumer import MatchConsumer
from matches.play.sockets import open_sockets
from matches.routing import websocket_urlpatterns

_KINDS = {"m": "match", "v1": "bot"}


class LiveGauges(Collector):
    """Gauges that are counted at each scrape, so that they cost a turn nothing."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        sockets = list(open_sockets)
        by_kind = GaugeMetricFamily("iblol_open_sockets", "Sockets open on this process.", labels=["kind"])
        by_folder = Counter(each.scope["path"].split("/")[2] for each in sockets)
        for path in (*(f"/{route.pattern}" for route in websocket_urlpatterns), BotSocket.path):
            folder = path.split("/")[2]
            by_kind.add_metric([_KINDS.get(folder, folder)], by_folder[folder])
        yield by_kind
        shown = (each for each in sockets if isinstance(each, MatchConsumer) and each.revision)
        yield GaugeMetricFamily(
            "iblol_live_matches",
            "Unfinished matches with a player connected to this process.",
            len({each.match_id for each in shown if each.side and not each.play.ending}),
        )
        yield GaugeMetricFamily(
            "iblol_site_matches",
            "Running matches between people, on all processes.",
            Match.objects.filter(deadline__isnull=False, status=Match.Status.PLAYING).count(),
        )


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not (_has_token(request) or request.user.is_staff):
        return HttpResponseForbidden(
            "Sign in as staff, or send IBLOL_METRICS_TOKEN as a bearer token.\n", content_type="text/plain"
        )
    return HttpResponse(generate_latest(REGISTRY) + generate_latest(LiveGauges()), CONTENT_TYPE_LATEST)


def _has_token(request: HttpRequest) -> bool:
    token, sent = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    return bool(token) and constant_time_compare(sent, f"Bearer {token}")
