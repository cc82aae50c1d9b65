from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db import connection, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from matches.balance.pages import DESIGN
from matches.challenges import patches
from matches.challenges.admin import views
from matches.challenges.admin.form import OPPONENT, TERMS, WORDS, ChallengeForm
from matches.challenges.models import Attempt, Challenge
from matches.challenges.proof_report import proof_report
from matches.core.patches import current_patch
from matches.screen.stage_words import condition_text

_WORD_SETS: list[Any] = [
    (name, {"fields": [f"{each}_{code}" for each in WORDS]}) for code, name in settings.LANGUAGES
]


@admin.register(Challenge)
class ChallengeAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = ChallengeForm
    actions = None
    list_display = ("title", "number", "goal_text", "proven_on", "is_open")
    fieldsets = (
        (None, {"fields": ("key", "chapter", "place", "is_open")}),
        (_("Goal and stars"), {"fields": TERMS}),
        (_("Position and opponent"), {"fields": ("scenario", *OPPONENT)}),
        *_WORD_SETS,
    )

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(DESIGN)

    def has_view_permission(self, request: HttpRequest, obj: Challenge | None = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_view_permission

    def has_delete_permission(self, request: HttpRequest, obj: Challenge | None = None) -> bool:
        """A shipped stage would come back at the next start, so it can only be hidden."""
        return self.has_module_permission(request) and not (obj and obj.shipped)

    def get_readonly_fields(self, request: HttpRequest, obj: Challenge | None = None) -> tuple[str, ...]:
        return ("key",) if obj else ()

    def get_urls(self) -> list[URLPattern]:
        return [
            path("matrix/", views.matrix, name="challenges_matrix"),
            path("trials/<slug:digest>/", views.proofs, name="challenges_proofs"),
            path("searches/<int:pk>/", views.search_status, name="challenges_search"),
            path("<int:pk>/play/", views.play, name="challenges_play"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:  # noqa: ANN401
        context = {"title": gettext("Challenges"), "proofs": proof_report(patches.live_digest())}
        return super().changelist_view(request, context)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        """A form is merged with the stored stage, so nobody else may save that until this request has."""
        stages = super().get_queryset(request)
        return (
            stages.select_for_update() if request.method == "POST" and connection.in_atomic_block else stages
        )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if challenge := context["original"]:
            context |= views.proof_of(challenge)
        if search := context["adminform"].form.search:  # Waiting is no error.
            pressed = next((name for name in ("_continue", "_addanother") if name in request.POST), "_save")
            context |= {"search": search, "pressed": pressed, "errors": []}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Challenge, form: ChallengeForm, change: bool) -> None:
        obj.save()
        transaction.on_commit(patches.follow_live_patch)  # One may have been published meanwhile.

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:  # noqa: ANN401
        listed, counts, *rest = super().get_deleted_objects(objs, request)
        clears = Attempt.objects.filter(challenge__in=objs, cleared=True, player__isnull=False)
        counts[gettext("Players who lose their progress")] = clears.values("player").distinct().count()
        return listed, counts, *rest

    @admin.display(description=_("Title"))
    def title(self, challenge: Challenge) -> str:
        return challenge.words.title

    @admin.display(description=_("Stage"))
    def number(self, challenge: Challenge) -> str:
        return f"{challenge.chapter}-{challenge.place}"

    @admin.display(description=_("Goal"))
    def goal_text(self, challenge: Challenge) -> str:
        stage, patch = challenge.stage, current_patch()
        goal = condition_text(stage.terms.goal, patch, challenge.champion_under(patch))
        return f"{goal} {'★' * len(stage.terms.stars)}"

    @admin.display(description=_("Proven on"))
    def proven_on(self, challenge: Challenge) -> str:
        name, is_live = views.proven_on(challenge)
        mark = "" if is_live else "⚠ "
        return format_html('<span class="badge {}">{}{}</span>', "good" if is_live else "warn", mark, name)
