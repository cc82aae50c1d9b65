"""Closing a report, and opening it again."""

from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import NotDoneError
from matches.chat.access import announce_chat
from matches.chat.models import Message
from matches.reports.evidence import Evidence
from matches.reports.models import Report

# With the party's `code` and the `title` that was reported.
title_upheld = Signal()


def close(report: Report, status: Report.Status, *, by: User) -> None:
    if report.player_id == by.pk and not by.is_superuser:
        raise NotDoneError(_("Another moderator must decide a report about you."))
    still_open = Report.objects.filter(pk=report.pk, status=Report.Status.OPEN)
    if not still_open.update(status=status, closed_at=timezone.now(), closed_by_name=by.display_name):
        raise NotDoneError(_("That report has already been decided."))


def reopen(report: Report) -> None:
    """Its sanctions stay until they are undone."""
    try:
        with transaction.atomic():
            Report.objects.filter(pk=report.pk).update(
                status=Report.Status.OPEN, closed_at=None, closed_by_name=""
            )
    except IntegrityError:
        raise NotDoneError(_("A newer report of the same thing is already open.")) from None


def remove_subject(report: Report) -> None:
    """A message or a party's title whose report was upheld."""
    if report.kind == Report.Kind.TITLE:
        title_upheld.send(Report, code=report.subject.partition(".")[0], title=Evidence.of(report).title)
    elif report.kind == Report.Kind.MESSAGE and (
        message := Message.objects.filter(code=report.subject).first()
    ):
        message.delete()
        announce_chat(message.conversation.partition(".")[0])
